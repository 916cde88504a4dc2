#pragma once

// How a formation keeps off ground that its path avoided, where the navigator tells costs. Each question
// comes with a *ceiling*: the cost of a metre of the dearest ground that the path itself takes nearby. Dearer
// ground then counts as a wall. So beside a swamp the ceiling is that of grass, and on a road that of the
// road, while a path that has to cross the swamp raises it. Without costs, these are `Terrain::sees` and
// `Terrain::room`.

#include <tactica/formation/detail/terrain.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

class CostlyGround {
public:
    CostlyGround(const Terrain& terrain, float unit_width) noexcept
        : terrain_(terrain), unit_width_(unit_width) {}

    /// The ceiling that a walkable line sets as a whole; 0 without costs.
    [[nodiscard]] float ceiling_of(glm::vec2 from, glm::vec2 to) const {
        return terrain_.has_costs() ? terrain_.mean_cost(from, to).value_or(0.0f) : 0;
    }

    /// Whether a line is walkable, and costs hardly more than it would on ground at the ceiling.
    [[nodiscard]] bool is_clear(glm::vec2 from, glm::vec2 to, float ceiling) const {
        return terrain_.sees(from, to) && (ceiling == 0 || is_cheap(from, to, ceiling, tuning::cost_slack));
    }

    /// Whether a member may walk a line without asking for a path: it is walkable, and either short or on no
    /// dearer ground than its cheaper end.
    [[nodiscard]] bool is_direct(glm::vec2 from, glm::vec2 to) const {
        if (!terrain_.sees(from, to)) return false;
        if (!terrain_.has_costs() || detail::distance(from, to) < tuning::short_way * unit_width_)
            return true;
        const glm::vec2 piece = direction_or(to - from, glm::vec2(0)) * piece_length();
        return is_cheap(from, to, (std::min)(ceiling_of(from, from + piece), ceiling_of(to - piece, to)),
                        tuning::member_cost_slack);
    }

    /// The ceiling to use on both sides of `centre`: `ceiling`, or that of the ground there if it is dearer.
    [[nodiscard]] float ceiling_across(glm::vec2 centre, glm::vec2 left, float ceiling) const {
        if (!terrain_.has_costs()) return 0;
        return (std::max)(ceiling, (std::min)(cost_at(centre, left), cost_at(centre, -left)));
    }

    [[nodiscard]] bool is_much_dearer_at(glm::vec2 point, glm::vec2 way, float ceiling) const {
        return ceiling > 0 && cost_at(point, way) > tuning::much_dearer * ceiling;
    }

    /// How far one can walk along the unit vector `way`, up to `limit`, before a wall or much dearer ground.
    [[nodiscard]] float room(glm::vec2 from, glm::vec2 way, float limit, float ceiling) const {
        const float walkable = terrain_.room(from, way, limit);
        if (ceiling == 0) return walkable;
        const auto is_dear = [&](float start, float end) {
            return ceiling_of(from + way * start, from + way * end) > tuning::much_dearer * ceiling;
        };
        const float piece = (std::max)(piece_length(), walkable / tuning::most_cost_pieces);
        for (float low = 0; low < walkable; low += piece) {
            float high = (std::min)(low + piece, walkable);
            if (!is_dear(low, high)) continue;
            for (int i = 0; i < tuning::cost_halvings; ++i) {
                const float middle = (low + high) / 2;
                (is_dear(low, middle) ? high : low) = middle;
            }
            return (std::max)(low - tuning::cost_margin * unit_width_, 0.0f);
        }
        return walkable;
    }

private:
    [[nodiscard]] float piece_length() const noexcept { return tuning::cost_piece * unit_width_; }

    /// The cost of a metre just past `point`. Where there is no ground, it is the greatest there can be.
    [[nodiscard]] float cost_at(glm::vec2 point, glm::vec2 way) const {
        return terrain_.mean_cost(point, point + way * terrain_.room(point, way, piece_length()))
            .value_or(size_limit);
    }

    /// `slack` is in unit widths.
    [[nodiscard]] bool is_cheap(glm::vec2 from, glm::vec2 to, float ceiling, float slack) const {
        const float length = detail::distance(from, to);
        return ceiling_of(from, to) * length <= ceiling * (length + slack * unit_width_);
    }

    const Terrain& terrain_;
    float unit_width_;
};

} // namespace TACTICA_NAMESPACE::formation::detail
