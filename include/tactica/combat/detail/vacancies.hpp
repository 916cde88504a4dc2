#pragma once

// The stretches of a ring where another unit can stand, and the barriers that none can walk past. A stretch
// is divided into as many places as fit, counted from the units at its ends, so filling one never wastes
// room.

#include <tactica/combat/detail/ring.hpp>
#include <tactica/core/memory.hpp>

#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

namespace TACTICA_NAMESPACE::combat::detail {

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
