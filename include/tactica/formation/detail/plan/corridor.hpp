#pragma once

// The corridor is the one road that all of a formation's slots follow: a smooth centre line, cut into evenly
// spaced sections that each know the free ground to their left and right. A point in it is a distance `along`
// from the first section and a distance `across` to the left. Only the stretch around the formation exists:
// CorridorBuilder adds sections ahead, and those that all have passed are dropped.

#include <tactica/core/detail/archive/fields.hpp>
#include <tactica/formation/detail/geometry.hpp>

#include <utility>

namespace TACTICA_NAMESPACE::formation::detail {

inline constexpr std::size_t most_sections = 1 << 15;

struct Section {
    glm::vec2 centre = glm::vec2(0);
    glm::vec2 heading = glm::vec2(1, 0);
    /// Room for centres to each side, tapered so that it funnels into every gap.
    float left = 0;
    float right = 0;
    /// Whether that ground has small obstacles on it.
    bool is_split = false;
    /// Ground much dearer than this is not free (costly_ground.hpp); 0 without costs.
    float ceiling = 0;

    [[nodiscard]] float width() const noexcept { return left + right; }
    [[nodiscard]] glm::vec2 point(float across) const noexcept { return centre + left_of(heading) * across; }
};

/// The navigator's path, moved off its corners, and how far the builder has got with it.
struct Route {
    StdVector<glm::vec2> corners{};
    /// The point that the centre line turns toward. It lies on the route, just before `next_corner`.
    glm::vec2 look_ahead = glm::vec2(0);
    std::uint32_t next_corner = 0;
    /// Whether the sections have reached its end.
    bool is_finished = false;
};

class Corridor {
public:
    void reserve_sections(std::size_t count) { sections_.reserve((std::min)(count, most_sections)); }
    /// Standing off a corner of the path takes up to four points.
    void reserve_route(std::size_t path_corners) { route_.corners.reserve(4 * path_corners + 2); }
    void reserve_like(const Corridor& other) {
        sections_.reserve(other.sections_.capacity());
        route_.corners.reserve(other.route_.corners.capacity());
    }
    [[nodiscard]] std::size_t capacity() const noexcept { return sections_.capacity(); }

    [[nodiscard]] std::span<const Section> sections() const noexcept { return sections_; }
    [[nodiscard]] const Route& route() const noexcept { return route_; }
    /// The distance between sections.
    [[nodiscard]] float step() const noexcept { return step_; }
    [[nodiscard]] float along_at(std::size_t index) const noexcept {
        return static_cast<float>(index) * step_;
    }
    [[nodiscard]] float length() const noexcept { return along_at(sections_.size() - 1); }

    /// The section at or before `along`.
    [[nodiscard]] std::size_t index_at(float along) const noexcept {
        return static_cast<std::size_t>(steps_to(along));
    }

    /// Its heading is a blend, and a little short of unit length in a bend.
    [[nodiscard]] TACTICA_DETAIL_INLINE Section at(float along) const noexcept {
        const float steps = steps_to(along);
        const auto index = static_cast<std::uint32_t>(steps);
        const Section& a = sections_[index];
        const Section& b = &a != &sections_.back() ? sections_[index + 1] : a;
        const float share = steps - static_cast<float>(index);
        return {a.centre + (b.centre - a.centre) * share, a.heading + (b.heading - a.heading) * share,
                a.left + (b.left - a.left) * share, a.right + (b.right - a.right) * share,
                a.is_split || b.is_split};
    }

    [[nodiscard]] float narrowest(float from, float to) const noexcept {
        float width = world_limit;
        for (std::size_t i = index_at(from), last = index_at(to); i <= last; ++i) {
            width = (std::min)(width, sections_[i].width());
        }
        return width;
    }

    /// Calls `visit(from, to)` for each straight piece of the way from `along` on, through the sections and
    /// then the rest of the route, until it returns false.
    void for_each_leg(float along, const auto& visit) const {
        for (std::size_t i = index_at(along) + 1; i < sections_.size(); ++i) {
            if (!visit(sections_[i - 1].centre, sections_[i].centre)) return;
        }
        for_each_leg_beyond(visit);
    }

    [[nodiscard]] float way_left(float along) const noexcept {
        float left = (std::max)(length() - along, 0.0f);
        for_each_leg_beyond([&](glm::vec2 from, glm::vec2 to) {
            left += detail::distance(from, to);
            return true;
        });
        return left;
    }

    /// Drops every section. Those to come will be `step` apart.
    void reset(float step) noexcept {
        sections_.clear();
        step_ = step;
    }

    void drop_after(std::size_t index) { sections_.resize(index + 1); }

    /// Every distance along the corridor then counts from that section.
    void drop_before(std::size_t index) {
        sections_.erase(sections_.begin(), sections_.begin() + static_cast<std::ptrdiff_t>(index));
    }

private:
    friend class CorridorBuilder;
    friend struct tactica::detail::Fields<Corridor>;

    void for_each_leg_beyond(const auto& visit) const {
        if (route_.is_finished || !visit(sections_.back().centre, route_.look_ahead)) return;
        glm::vec2 from = route_.look_ahead;
        for (std::size_t i = route_.next_corner; i < route_.corners.size(); ++i) {
            if (!visit(std::exchange(from, route_.corners[i]), route_.corners[i])) return;
        }
    }

    [[nodiscard]] float steps_to(float along) const noexcept {
        return clamped(along / step_, 0, static_cast<float>(static_cast<std::int32_t>(sections_.size()) - 1));
    }

    StdVector<Section> sections_;
    float step_ = 1;
    Route route_;
};

} // namespace TACTICA_NAMESPACE::formation::detail
