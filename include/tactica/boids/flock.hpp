#pragma once

#include <tactica/boids/detail/pilot.hpp>
#include <tactica/boids/detail/urges.hpp>
#include <tactica/boids/settings.hpp>
#include <tactica/boids/surroundings.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/result.hpp>
#include <tactica/core/view.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::boids {

/// The boids that `Flock::step` moves. Their number and order may change from one step to the next.
template <GlmVector Vec>
struct Boids {
    View<Vec> positions{};
    View<Vec> velocities{};
    /// Optional, up to 16,777,215. Boids align and cohere with their own kind, and keep clear of all.
    View<const std::uint32_t> kinds{};
    /// Optional. Where it is false the boid is not seen, moved or counted, whatever its fields hold.
    View<const bool> active{};
    /// Optional, such as gravity: one for all, or one each. It comes on top of the top acceleration.
    View<const Vec> outside_accelerations{};
};

/// The boids that `Flock::steer` reads, and where it writes. The fields are those of `Boids`.
template <GlmVector Vec>
struct SteeredBoids {
    View<const Vec> positions{};
    View<const Vec> velocities{};
    View<Vec> accelerations{};
    View<const std::uint32_t> kinds{};
    View<const bool> active{};
};

struct Report {
    /// Boids left as they were for holding a NaN or an infinity.
    std::size_t skipped = 0;
    /// Goals, predators, spheres and planes passed over for the same reason.
    std::size_t ignored = 0;
    /// The flockmates that each boid aligned or cohered with, summed. 10 to 40 a boid is usual.
    std::uint64_t neighbours = 0;
};

/// Settings and scratch memory. It remembers nothing about any boid, so there is nothing to save.
/// `Vec` is glm::vec2, vec3, dvec2 or dvec3; take a double one if the engine's positions are double.
template <GlmVector Vec>
class Flock {
public:
    [[nodiscard]] static Result<Flock> create(const Settings& settings = {}) {
        if (const Result<> valid = detail::validate(settings); !valid) return valid.error();
        return Flock(settings);
    }

    [[nodiscard]] const Settings& settings() const noexcept { return settings_; }

    Result<> set_settings(const Settings& settings) noexcept {
        const Result<> valid = detail::validate(settings);
        if (valid) {
            settings_ = settings;
            rules_ = detail::Rules(settings);
        }
        return valid;
    }

    /// After this, or one tick of as many, a tick of up to `count` boids allocates nothing.
    void reserve(std::size_t count) {
        count = (std::min)(count, most_boids);
        roster_.reserve(count);
        sorted_.template reserve<Vec>(count);
        urges_.reserve(count);
        task_neighbours_.reserve(detail::chunk_count(count, slots_per_task));
    }

    /// Moves the boids on by `dt` seconds, from 0 to 1e6. At 0 nothing changes.
    Result<Report> step(const Boids<Vec>& boids, float dt, const Surroundings<Vec>& surroundings = {},
                        ExecutorRef executor = {}) {
        Result<Report> report = find_urges(boids, boids.outside_accelerations, dt, surroundings, executor);
        if (!report || dt == 0) return report;
        detail::for_each_chunk(executor, roster_.count, boids_per_task,
                               [&](std::size_t begin, std::size_t end) {
                                   fly(begin, end, surroundings, *report,
                                       [&](const Pilot& pilot, const V& acceleration, std::size_t first) {
                                           move(pilot, acceleration, first, dt);
                                       });
                                   if (surroundings.bounds.shape == BoundsShape::wrap)
                                       roster_.wrap(surroundings.bounds, begin, end);
                               });
        detail::scatter(boids.positions, 0, roster_.count, roster_.positions.to_read(), roster_.gaps());
        detail::scatter(boids.velocities, 0, roster_.count, roster_.velocities.to_read(), roster_.gaps());
        return report;
    }

    /// Writes the acceleration that each boid wants for the next `dt` seconds, and moves nothing. It is never
    /// above the top acceleration, and steers speeds into their limits unless `dt` is 0.
    Result<Report> steer(const SteeredBoids<Vec>& boids, float dt, const Surroundings<Vec>& surroundings = {},
                         ExecutorRef executor = {}) {
        detail::Validation lengths;
        if (!boids.positions.is_uniform())
            lengths.length("accelerations", boids.accelerations, boids.positions.size());
        if (!lengths.result()) return lengths.result().error();
        Result<Report> report = find_urges(boids, {}, dt, surroundings, executor);
        if (!report) return report;
        auto& accelerations = roster_.velocities;
        detail::for_each_chunk(
            executor, roster_.count, boids_per_task, [&](std::size_t begin, std::size_t end) {
                fly(begin, end, surroundings, *report,
                    [&](const Pilot& pilot, const V& acceleration, std::size_t first) {
                        with_speed_limits(pilot, acceleration, dt).store(accelerations, first);
                    });
            });
        detail::scatter(boids.accelerations, 0, roster_.count, accelerations.to_read(), roster_.gaps());
        return report;
    }

private:
    using T = ScalarOf<Vec>;
    using L = detail::Lanes<T>;
    using Pilot = detail::Pilot<L, Vec>;
    using V = typename Pilot::V;
    static constexpr int axes = detail::dimensions<Vec>;

    static constexpr std::size_t most_boids = std::size_t{1} << 24;
    static constexpr std::size_t slots_per_task = 512;
    static constexpr std::size_t boids_per_task = 512;

    explicit Flock(const Settings& settings) noexcept : settings_(settings), rules_(settings) {}

    /// Checks the call, gathers the boids, sorts them into cells and sums over their neighbours.
    template <class Views>
    Result<Report> find_urges(const Views& boids, const View<const Vec>& outside, const float& dt,
                              const Surroundings<Vec>& surroundings, const ExecutorRef& executor) {
        const std::size_t count = boids.positions.size();
        const Result<std::size_t> unusable = detail::count_unusable(surroundings);
        const Result<> valid = detail::Validation()
                                   .counts("positions", boids.positions, most_boids)
                                   .length("velocities", boids.velocities, count)
                                   .length_if_given("kinds", boids.kinds, count)
                                   .length_if_given("active", boids.active, count)
                                   .length_if_given("outside_accelerations", outside, count)
                                   .within("dt", dt, 0, detail::longest_dt)
                                   .passes(detail::validate(surroundings.bounds, settings_.radius))
                                   .result();
        if (!valid) return valid.error();
        if (!unusable) return unusable.error();

        // Also when the count has not grown, since a copy has room only for what was last in use.
        const std::size_t room = urges_[0].capacity();
        reserve(count > room ? (std::max)(count, room * 3 / 2) : count);
        if (const Result<> read = roster_.read(boids, outside); !read) return read.error();
        if (surroundings.bounds.shape == BoundsShape::wrap) roster_.wrap(surroundings.bounds, 0, count);
        sorted_.sort(roster_, surroundings.bounds, rules_.sight, executor);

        urges_.resize(sorted_.grid.size());
        task_neighbours_.resize(detail::chunk_count(sorted_.grid.size(), slots_per_task));
        detail::for_each_chunk(
            executor, sorted_.grid.size(), slots_per_task, [&](std::size_t begin, std::size_t end) {
                task_neighbours_[begin / slots_per_task] = detail::find_urges<detail::Lanes<float>>(
                    sorted_, rules_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end),
                    urges_);
            });
        Report report{.skipped = roster_.broken, .ignored = *unusable};
        for (const std::uint64_t neighbours : task_neighbours_) report.neighbours += neighbours;
        return report;
    }

    /// Calls `act(pilot, acceleration, first)` for each group of lanes among the boids [begin, end).
    template <class Act>
    void fly(std::size_t begin, std::size_t end, const Surroundings<Vec>& surroundings, const Report& report,
             const Act& act) const noexcept {
        std::array<std::array<T, boids_per_task>, axes> pulls{};
        for (std::size_t i = begin; i < end; ++i) {
            if (roster_.left_out[i] != 0) continue;
            const std::uint32_t slot = sorted_.grid.slot_of(i);
            for (std::size_t axis = 0; axis < axes; ++axis) pulls[axis][i - begin] = urges_[axis][slot];
        }
        for (std::size_t first = begin; first < end; first += detail::lane_count<L>) {
            const Pilot pilot(roster_, first, settings_, surroundings, report.ignored > 0);
            act(pilot, pilot.acceleration(V::load(pulls, first - begin)), first);
        }
    }

    /// Semi-implicit Euler.
    TACTICA_DETAIL_INLINE void move(const Pilot& pilot, V acceleration, std::size_t first, T dt) noexcept {
        if (roster_.has_outside) acceleration += detail::bounded(V::load(roster_.outside, first));
        const V velocity =
            pilot.within_speed_limits(detail::bounded(pilot.velocity() + acceleration * L(dt)));
        velocity.store(roster_.velocities, first);
        (pilot.position() + velocity * L(dt)).store(roster_.positions, first);
    }

    [[nodiscard]] V with_speed_limits(const Pilot& pilot, const V& acceleration, T dt) const noexcept {
        if (dt < T(1e-9)) return acceleration;
        const V unlimited = detail::bounded(pilot.velocity() + acceleration * L(dt));
        const V correction = (pilot.within_speed_limits(unlimited) - unlimited) * L(1 / dt);
        return detail::shortened(acceleration + correction, T(settings_.top_acceleration));
    }

    Settings settings_;
    detail::Rules rules_;
    detail::Roster<Vec> roster_;
    detail::SortedFlock<axes> sorted_;
    detail::Urges<axes> urges_;
    StdVector<std::uint64_t> task_neighbours_;
};

} // namespace TACTICA_NAMESPACE::boids
