#pragma once

// The ring round a target on which the centres of its melee attackers stand, and which parts of it are free.
// A point on it is known by the distance along it, counterclockwise.

#include <tactica/combat/detail/fighter.hpp>
#include <tactica/core/math.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>
#include <utility>

namespace TACTICA_NAMESPACE::combat::detail {

/// A rectangle with rounded corners, which for a disc has no sides. Each quarter is a side and then a corner.
class Ring {
public:
    struct Point {
        glm::vec2 position;
        glm::vec2 outward;

        [[nodiscard]] glm::vec2 raised(float height) const noexcept { return position + outward * height; }
    };

    /// At `offset`, above 0, from the edge of the target.
    Ring(const Fighter& target, float offset) noexcept
        : centre_(target.position), bend_(greater(target.radius - half_diagonal_of(target), 0.0f) + offset) {
        if (target.footprint == nullptr) return;
        axis_ = target.footprint->axis;
        half_ = target.footprint->half_extent;
    }

    [[nodiscard]] float length() const noexcept { return 4 * (half_.x + half_.y + corner_length()); }

    /// Into [0, length], from at most one length outside.
    [[nodiscard]] float wrapped(float along) const noexcept {
        return along < 0 ? along + length() : along >= length() ? along - length() : along;
    }

    [[nodiscard]] Point at(float along) const noexcept {
        along = wrapped(along);
        Quarter quarter{axis_, half_};
        for (int i = 0; i < 3 && along > length_of(quarter); ++i, quarter = quarter.next())
            along -= length_of(quarter);
        const float on_side = lesser(along, 2 * quarter.half.y);
        const float angle = lesser(along - on_side, corner_length()) / bend_;
        const glm::vec2 outward =
            detail::rotated(quarter.outward, glm::vec2(math::cos(angle), math::sin(angle)));
        const glm::vec2 inner =
            detail::rotated(glm::vec2(quarter.half.x, on_side - quarter.half.y), quarter.outward);
        return {centre_ + inner + outward * bend_, outward};
    }

    /// Of the point nearest `position`.
    [[nodiscard]] float along_of(glm::vec2 position) const noexcept {
        const glm::vec2 offset = position - centre_;
        Quarter quarter{axis_, half_};
        glm::vec2 from_corner(-4 * largest_number, 0);
        float corner_start = 0;
        float start = 0;
        for (int i = 0; i < 4; ++i, start += length_of(quarter), quarter = quarter.next()) {
            const glm::vec2 local(detail::dot(offset, quarter.outward),
                                  detail::cross(quarter.outward, offset));
            if (local.y < -quarter.half.y || local.x - quarter.half.x <= from_corner.x) continue;
            from_corner = local - quarter.half;
            corner_start = start + 2 * quarter.half.y;
        }
        return corner_start +
               (from_corner.y <= 0 ? from_corner.y : bend_ * math::atan2(from_corner.y, from_corner.x));
    }

    /// How much of it a unit takes up whose centre is `height` outside it.
    [[nodiscard]] float width_of(float radius, float height) const noexcept {
        if (half_ != glm::vec2(0)) return 2 * radius;
        const float sine = radius / greater(bend_ + height, radius);
        return 2 * bend_ * math::atan2(sine, std::sqrt(1 - sine * sine));
    }

    /// How far one must go from `along`, forward for a `side` of 1 or back for -1, to be `clearance` away
    /// from a body whose centre is nearest there. It starts as if the ring were straight, and corrects for
    /// the bend.
    [[nodiscard]] float distance_to_clear(float along, float side, glm::vec2 body, float height,
                                          float clearance) const noexcept {
        const float wanted = std::sqrt(greater(square(clearance) - square(height), 0.0f));
        float distance = lesser(wanted, length() / 2);
        for (int i = 0; i < 3; ++i) {
            const float squared =
                detail::distance_squared(at(along + side * distance).position, body) - square(height);
            if (!(squared > square(wanted) / 16)) break;
            distance = lesser(distance * (wanted / std::sqrt(squared)), length() / 2);
        }
        return distance;
    }

private:
    struct Quarter {
        glm::vec2 outward; ///< From its side.
        glm::vec2 half;    ///< The rectangle's, outward and along the side.

        [[nodiscard]] Quarter next() const noexcept { return {left_of(outward), {half.y, half.x}}; }
    };

    [[nodiscard]] float corner_length() const noexcept { return bend_ * (std::numbers::pi_v<float> / 2); }
    [[nodiscard]] float length_of(const Quarter& quarter) const noexcept {
        return 2 * quarter.half.y + corner_length();
    }

    glm::vec2 centre_;
    float bend_; ///< The radius of the corners.
    glm::vec2 axis_ = glm::vec2(1, 0);
    glm::vec2 half_ = glm::vec2(0);
};

/// The stretches of a ring where another unit can stand, and the barriers that none can walk past.
class Vacancies {
public:
    /// What a unit asks for.
    struct Request {
        float along;
        /// From its centre to that of another like it.
        float width;
        /// What it needs at each end of a stretch, beyond the unit that the stretches are measured for.
        float margin;
        /// Whether to keep to evenly spaced places, which wastes no room, or take the nearest point.
        bool packs;
    };

    void reserve(std::size_t obstacles) {
        stretches_.reserve(obstacles + 1);
        barriers_.reserve(obstacles);
    }

    void reset(const Ring& ring) {
        length_ = ring.length();
        is_whole_ = true;
        stretches_.clear();
        barriers_.clear();
    }

    void add_barrier(float along) { barriers_.push_back(along); }

    /// From `behind` before `along` to `ahead` after it.
    void occupy(float along, float behind, float ahead) {
        const float width = behind + ahead;
        if (std::exchange(is_whole_, false)) {
            if (width < length_) stretches_.push_back({forward(0, along + ahead), length_ - width});
            return;
        }
        for (std::size_t i = 0, count = stretches_.size(); i < count; ++i) {
            const Stretch whole = stretches_[i];
            const float first = forward(whole.start, along - behind);
            const float cut = greater(first + width - length_, 0.0f);
            stretches_[i] = {forward(0, whole.start + cut), lesser(whole.length, first) - cut};
            if (first + width < whole.length)
                stretches_.push_back({forward(0, whole.start + first + width), whole.length - first - width});
        }
        std::erase_if(stretches_,
                      [&](const Stretch& stretch) { return stretch.length < -place_tolerance * width / 2; });
    }

    /// How far along the ring the nearest free place is; below 0 for clockwise.
    [[nodiscard]] std::optional<float> nearest(const Request& request) const noexcept {
        if (is_whole_) return 0.0f;
        float ahead = length_;
        float behind = length_;
        for (const float barrier : barriers_) {
            ahead = lesser(ahead, forward(request.along, barrier));
            behind = lesser(behind, forward(barrier, request.along));
        }
        std::optional<float> best;
        const auto offer = [&](float shift) {
            if (shift <= ahead && -shift <= behind && (!best || std::abs(shift) < std::abs(*best)))
                best = shift;
        };
        for (const Stretch& stretch : stretches_) offer_places(stretch, request, offer);
        return best;
    }

private:
    struct Stretch {
        float start;
        float length; ///< A little below 0 for one that a unit just squeezes into.
    };

    /// Counterclockwise, for points within two lengths of each other.
    [[nodiscard]] float forward(float from, float to) const noexcept {
        const float distance = to - from;
        return distance - length_ * std::floor(distance / length_);
    }

    /// The spare room is shared out between the places, and at both ends.
    template <class Offer>
    void offer_places(const Stretch& stretch, const Request& request, const Offer& offer) const noexcept {
        const float room = stretch.length - 2 * request.margin;
        const float steps =
            std::floor((room / request.width + place_tolerance - (place_slack - 1)) / place_slack);
        if (steps < 0) return;
        float spare = (room - steps * request.width) / (steps + 2);
        if (!request.packs) spare = lesser(spare, (place_slack - 1) * request.width);
        const float first = request.margin + spare;
        const float last = stretch.length - first;
        const float inside = forward(stretch.start, request.along);
        if (inside < first || inside > last) {
            offer(forward(inside, first));
            return offer(-forward(last, inside));
        }
        if (!request.packs) return offer(0);
        const float pitch = request.width + spare;
        const float back = inside - first - pitch * std::floor((inside - first) / pitch);
        offer(-back);
        if (inside - back + pitch / 2 < last) offer(pitch - back);
    }

    float length_ = 0;
    bool is_whole_ = true;
    StdVector<Stretch> stretches_;
    StdVector<float> barriers_;
};

} // namespace TACTICA_NAMESPACE::combat::detail
