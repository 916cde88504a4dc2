#pragma once

#include <tactica/avoidance/detail/intent.hpp>
#include <tactica/avoidance/detail/steering.hpp>
#include <tactica/avoidance/settings.hpp>
#include <tactica/avoidance/units.hpp>
#include <tactica/avoidance/walls.hpp>
#include <tactica/core/executor.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::avoidance {

/// Turns wanted velocities into safe ones. It holds settings and scratch memory, and remembers nothing about
/// a unit, so there is nothing to save.
class Crowd {
public:
    [[nodiscard]] static Result<Crowd> create(const Settings& settings = {}) {
        Crowd crowd;
        if (const Result<> set = crowd.set_settings(settings); !set) return set.error();
        return crowd;
    }

    [[nodiscard]] const Settings& settings() const noexcept { return settings_; }

    Result<> set_settings(const Settings& settings) noexcept {
        const Result<> valid = detail::validate(settings);
        if (valid) settings_ = settings;
        return valid;
    }

    /// After this, no step of up to `count` units allocates, unless `neighbour_cap` is raised.
    void reserve(std::size_t count) {
        bodies_.reserve((std::min)(count, most_units));
        neighbours_.reserve((std::min)(count, most_units), static_cast<std::size_t>(settings_.neighbour_cap));
    }

    /// Writes each unit's velocity for the next `dt` seconds; the engine then moves it by velocity times
    /// `dt`. A `dt` of 0 changes nothing. Takes up to 4,194,304 units.
    Result<Report> step(const Units& units, float dt, const Walls& walls = {}, ExecutorRef executor = {}) {
        if (const Result<> valid = validate(units, dt); !valid) return valid.error();
        bodies_.read(units, settings_.range);
        if (dt > 0) {
            look_around(executor);
            steer(std::clamp(dt, detail::shortest_tick, detail::longest_tick), walls.tree_, executor);
            bodies_.write(units.velocities);
        }
        return Report{.skipped = units.positions.size() - bodies_.size()};
    }

private:
    /// A slot must fit in the low bits of a float.
    static constexpr std::size_t most_units = std::size_t{1} << 22;
    static constexpr std::size_t units_per_task = 256;

    Crowd() = default;

    [[nodiscard]] static Result<> validate(const Units& units, float dt) noexcept {
        const std::size_t count = units.positions.size();
        return detail::Validation()
            .at_least("dt", dt, 0)
            .counts("positions", units.positions, most_units)
            .length("velocities", units.velocities, count)
            .length("wanted_velocities", units.wanted_velocities, count)
            .length("radii", units.radii, count)
            .length("top_speeds", units.top_speeds, count)
            .length_if_given("priorities", units.priorities, count)
            .length_if_given("layers", units.layers, count)
            .length_if_given("masks", units.masks, count)
            .length_if_given("goals", units.goals, count)
            .result();
    }

    template <class L = detail::Lanes<float>>
    void look_around(const ExecutorRef& executor) {
        neighbours_.prepare(bodies_, static_cast<std::size_t>(settings_.neighbour_cap));
        const auto blocks = neighbours_.blocks();
        const auto look = [&](std::size_t begin, std::size_t end) {
            for (const detail::SlotRun block : blocks.subspan(begin, end - begin)) {
                neighbours_.search<L>(bodies_, block);
                for (std::uint32_t slot = block.begin; slot < block.end; ++slot) {
                    detail::settle_intent(bodies_, neighbours_, slot);
                }
            }
        };
        detail::for_each_chunk(executor, blocks.size(), units_per_task / detail::most_lanes, look);
    }

    template <class L = detail::Lanes<float>>
    void steer(float dt, const detail::WallTree& walls, const ExecutorRef& executor) {
        const detail::Tuning tuning(settings_, dt);
        detail::for_each_chunk(
            executor, bodies_.size(), units_per_task, [&](std::size_t begin, std::size_t end) {
                detail::Steering<L> steering(bodies_, neighbours_, walls, tuning);
                for (std::size_t first = begin; first < end; first += detail::lane_count<L>) {
                    steering.steer(first, (std::min)(detail::lane_count<L>, end - first));
                }
            });
    }

    Settings settings_;
    detail::Bodies bodies_;
    detail::Neighbours neighbours_;
};

} // namespace TACTICA_NAMESPACE::avoidance
