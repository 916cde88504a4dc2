#pragma once

#include <tactica/boids/detail/checks.hpp>
#include <tactica/boids/detail/level_probe.hpp>
#include <tactica/boids/detail/pushes.hpp>
#include <tactica/boids/detail/rules.hpp>
#include <tactica/boids/detail/sorted_flock.hpp>
#include <tactica/boids/settings.hpp>
#include <tactica/boids/surroundings.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/result.hpp>
#include <tactica/core/view.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::boids {

/// The boids that `Flock::step` moves. Their number and order may change from one step to the next.
template <GlmVector Vec>
struct Boids {
    /// Read and written, in metres. Its size is the number of boids.
    View<Vec> positions{};
    /// Read and written, in metres per second.
    View<Vec> velocities{};
    /// Optional, up to 16,777,215. Boids align and cohere with their own kind, and keep clear of all.
    View<const std::uint32_t> kinds{};
    /// Optional. Where it is false the boid is not seen, moved or counted, whatever its fields hold.
    View<const bool> active{};
    /// Optional, such as gravity: one for all, or one each. It comes on top of the top acceleration.
    View<const Vec> outside_accelerations{};
    /// Optional, from 0 to 1000. It multiplies the boid's least, cruise and top speed.
    View<const float> speed_factors{};
};

/// The boids that `Flock::steer` reads, and where it writes. The fields are those of `Boids`.
template <GlmVector Vec>
struct SteeredBoids {
    /// In metres. Its size is the number of boids.
    View<const Vec> positions{};
    /// In metres per second.
    View<const Vec> velocities{};
    /// Written with what each boid wants, in metres per second squared.
    View<Vec> accelerations{};
    /// Optional. Boids align and cohere with their own kind, and keep clear of all.
    View<const std::uint32_t> kinds{};
    /// Optional. Where it is false the boid is not seen or steered.
    View<const bool> active{};
    /// Optional, from 0 to 1000. It multiplies the boid's least, cruise and top speed.
    View<const float> speed_factors{};
};

/// What a tick left out, and how much work it did.
struct Report {
    /// Boids left as they were for holding a NaN or an infinity.
    std::size_t skipped = 0;
    /// Goals, predators, spheres, planes and answers from the level passed over for the same reason.
    std::size_t ignored = 0;
    /// The flockmates that each boid aligned or cohered with, summed. 10 to 40 a boid is usual.
    std::uint64_t neighbours = 0;
    /// The calls made to the level's raycast and distance.
    std::uint64_t level_calls = 0;
};

/// Settings and scratch memory. It remembers nothing about any boid, so there is nothing to save.
/// `Vec` is glm::vec2, vec3, dvec2 or dvec3; take a double one if the engine's positions are double.
template <GlmVector Vec>
class Flock {
public:
    /// A flock, or an error that names the setting that is out of range.
    [[nodiscard]] static Result<Flock> create(const Settings& settings = {}) {
        if (const Result<> valid = detail::validate(settings); !valid) return valid.error();
        return Flock(settings);
    }

    /// The settings in force.
    [[nodiscard]] const Settings& settings() const noexcept { return settings_; }

    /// They apply from the next tick. Bad ones are refused, and the old ones stay.
    Result<> set_settings(const Settings& settings) noexcept {
        const Result<> valid = detail::validate(settings);
        if (valid) {
            settings_ = settings;
            rules_ = detail::Rules(settings);
        }
        return valid;
    }

    /// After this, or one tick of as many, a tick of up to `count` boids allocates nothing.
    void reserve(std::size_t count);

    /// Moves the boids on by `dt` seconds, from 0 to 1e6. At 0 nothing changes.
    Result<Report> step(const Boids<Vec>& boids, float dt, const Surroundings<Vec>& surroundings = {},
                        ExecutorRef executor = {});

    /// Writes the acceleration that each boid wants for the next `dt` seconds, and moves nothing. It is never
    /// above the top acceleration, and steers speeds into their limits unless `dt` is 0.
    Result<Report> steer(const SteeredBoids<Vec>& boids, float dt, const Surroundings<Vec>& surroundings = {},
                         ExecutorRef executor = {});

private:
    static constexpr int axes = detail::dimensions<Vec>;
    static constexpr std::size_t most_boids = std::size_t{1} << 24;

    explicit Flock(const Settings& settings) noexcept : settings_(settings), rules_(settings) {}

    /// Checks the call, gathers the boids, sorts them into cells and sums over their neighbours.
    template <class Views>
    Result<Report> find_urges(const Views& boids, const View<const Vec>& outside, const float& dt,
                              const Surroundings<Vec>& surroundings, const ExecutorRef& executor);

    /// Turns the urges and the surroundings into motion, or if it `moves` nothing into accelerations, in the
    /// roster.
    void fly(const Surroundings<Vec>& surroundings, bool moves, float dt, const ExecutorRef& executor,
             Report& report);

    /// Adds each boid's push from the level to the others.
    void probe(const Level<Vec>& level, bool moves, Report& report);

    /// Puts back each boid whose move would meet the level, and turns it away.
    void deflect(const Level<Vec>& level, float dt, Report& report);

    [[nodiscard]] detail::LevelProbe<Vec> probe_for(const Level<Vec>& level, const Vec& position,
                                                    std::size_t boid) const noexcept;

    Settings settings_;
    detail::Rules rules_;
    detail::Roster<Vec> roster_;
    detail::SortedFlock<axes> sorted_;
    detail::Urges<axes> urges_;
    detail::Pushes<Vec> pushes_;
    StdVector<std::uint64_t> task_neighbours_;
};

} // namespace TACTICA_NAMESPACE::boids

#ifndef TACTICA_COMPILED
#include <tactica/boids/flock.ipp>
#endif
