#pragma once

// Formations of 40 from all round are ordered to one point on a grid map.

#include "benchmarks/formation/field.hpp"

namespace marches {

class Gathering {
public:
    /// Each formation starts in ranks that face the point, on ground of its own 40 to 120 m away on foot.
    /// There are fewer than `count` if the map has no room for them.
    Gathering(const World& world, glm::vec2 point, std::size_t count, tactica::Random& random)
        : world_(world), point_(point), finder_(world.mesh) {
        constexpr float nearest = 40, furthest = 120, apart = 14;
        for (int tries = 0; tries < 10'000 && starts_.size() < count; ++tries) {
            glm::vec2 start = point;
            for (int axis = 0; axis < 2; ++axis) start[axis] += random.uniform(-furthest, furthest);
            const auto fits = [&](glm::vec2 slot) { return world.is_clear(start, slot); };
            if (distance_to_nearest(start, starts_) < apart || !std::ranges::all_of(ranks_from(start), fits))
                continue;
            const float walk = on_foot(finder_, start, point);
            if (walk < nearest || walk > furthest) continue;
            starts_.push_back(start);
            if (walk > longest_walk_) std::tie(longest_walk_, furthest_start_) = std::pair(walk, start);
        }
    }

    [[nodiscard]] std::size_t size() const { return starts_.size(); }
    [[nodiscard]] double limit() const { return seconds_allowed(longest_walk_); }
    [[nodiscard]] Field all() const { return ordered_from(starts_); }
    [[nodiscard]] Field furthest_alone() const { return ordered_from({furthest_start_}); }

    /// Why the places where they rest are wrong, or null.
    [[nodiscard]] const char* fault_at_end(const Field& field) const {
        // Eight times the ground that they cover, which leaves room for blocks that do not tile.
        const std::vector<glm::vec2> ground = world_.cells_near(point_, 8 * field.units.size());
        std::vector<glm::vec2> taken;
        for (const formation::Formation& troop : field.formations) {
            if (troop.state() != formation::State::arrived) return "a formation has not arrived";
            if (distance_to_nearest(troop.leader(), ground) > 1)
                return "a formation rests far from the point";
            std::vector<glm::vec2> places;
            for (std::size_t i = 0; i < troop.size(); ++i) {
                const glm::vec2 place = troop.post(i).place;
                if (distance_to_nearest(place, taken) < 0.9f) return "two slots are under 0.9 apart";
                if (world_.clearance(place) < radius - 0.01f) return "a slot is in a wall";
                places.push_back(place);
                taken.push_back(place);
            }
            for (const glm::vec2& slot : ranks_at(troop.leader(), troop.facing())) {
                if (world_.is_clear(troop.leader(), slot) && distance_to_nearest(slot, places) > 0.01f)
                    return "a formation is out of shape where its shape fits";
            }
        }
        return distance_to_nearest(point_, taken) > 4 ? "nobody is at the point" : nullptr;
    }

private:
    [[nodiscard]] std::vector<glm::vec2> ranks_from(glm::vec2 start) const {
        return ranks_at(start, glm::normalize(point_ - start));
    }

    [[nodiscard]] Field ordered_from(const std::vector<glm::vec2>& starts) const {
        Field field(world_);
        for (const glm::vec2& start : starts) field.add(ranks_from(start)).move_to({.goal = point_});
        return field;
    }

    const World& world_;
    glm::vec2 point_;
    tactica::navigation::Pathfinder finder_;
    std::vector<glm::vec2> starts_;
    glm::vec2 furthest_start_ = glm::vec2(0);
    float longest_walk_ = 0;
};

} // namespace marches
