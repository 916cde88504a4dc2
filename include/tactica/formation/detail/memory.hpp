#pragma once

// Memory is taken ahead of need, so that a march allocates nothing, and stays with the object that took it.

#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/command.hpp>
#include <tactica/formation/units.hpp>

#include <utility>

namespace TACTICA_NAMESPACE::formation::detail {

inline constexpr std::size_t most_corners = 1 << 16;

/// A value that a move leaves as new, so that no count or flag outlives the list that it describes.
template <class T>
struct Renewed : T {
    Renewed() = default;
    Renewed(const Renewed&) = default;
    Renewed(Renewed&& other) noexcept : T(std::exchange<T>(other, {})) {}
    Renewed& operator=(const Renewed&) = default;
    Renewed& operator=(Renewed&& other) noexcept {
        T::operator=(std::exchange<T>(other, {}));
        return *this;
    }
};

/// Scratch memory: a copy starts without any, and one that is assigned to keeps its own.
template <class T>
struct Uncopied : Renewed<T> {
    Uncopied() = default;
    Uncopied(const Uncopied& /*other*/) noexcept : Renewed<T>() {}
    Uncopied(Uncopied&&) noexcept = default;
    Uncopied& operator=(const Uncopied& /*other*/) noexcept { return *this; }
    Uncopied& operator=(Uncopied&&) noexcept = default;
};

inline void reserve_route(Company& company, std::size_t corners) {
    company.orders.reserve(4);
    company.track.route.reserve(4 * corners + 2); // Standing off a corner takes up to four points.
}

inline void reserve_company(Company& company, const Capacity& capacity) {
    const std::size_t members = (std::min)(capacity.members, most_members);
    company.members.reserve(members);
    reserve_route(company, (std::min)(capacity.corners, most_corners));
    // Radii and speeds are not known yet. This covers the built-in shapes, evenly spaced, at a run.
    company.track.stations.reserve((std::min)(256 + 8 * members, most_stations));
}

/// Gives the track room for the longest that it can get with the layouts and speeds seen so far.
class TrackRoom {
public:
    void fit(const Tick& tick) {
        Company& company = tick.company;
        const Extent& extent = company.extent;
        // The scout looks furthest from a single file, and the leader goes on between reviews.
        const float stride = tick.speed * (review_period + longest_tick);
        const float ahead = (std::max)(extent.front, 0.0f) + extent.depth() + extent.reach() +
                            extent.turn_radius() +
                            extent.pitch * (5 + static_cast<float>(company.members.size()) / 2) + stride;
        const float length = longest_tail(company) + stride + ahead;

        // A change of layout on the march keeps the stations as close as they were.
        most_steps_ = (std::max)(most_steps_, length / station_step(tick));
        least_pitch_ = (std::min)(least_pitch_, extent.pitch);
        most_pitch_ = (std::max)(most_pitch_, extent.pitch);
        float steps = most_steps_ * (std::min)(most_pitch_ / least_pitch_, most_outgrown);
        if (company.phase == Phase::marching) steps = (std::max)(steps, length / company.track.step);

        StdVector<Station>& stations = company.track.stations;
        const auto needed = static_cast<std::size_t>(clamped(steps + least_trimmed + 4, 0, most_stations));
        // With some to spare, so that a speed that creeps up does not allocate every tick.
        if (needed > stations.capacity()) stations.reserve((std::min)(needed + needed / 8, most_stations));
    }

private:
    float most_steps_ = 0;
    float least_pitch_ = world_limit;
    float most_pitch_ = 0;
};

} // namespace TACTICA_NAMESPACE::formation::detail
