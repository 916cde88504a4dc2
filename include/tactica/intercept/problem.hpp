#pragma once

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/result.hpp>
#include <tactica/core/vector.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace TACTICA_NAMESPACE::intercept {
namespace detail {
using namespace tactica::detail;
struct ShotsAccess;
} // namespace detail

/// Which hit is wanted, where there are several.
enum class Arc : std::uint8_t {
    /// The earliest hit.
    low,
    /// The latest hit: under gravity, the lob. Where there is only one hit, it is both arcs.
    high,
};

/// How a physics engine changes a body's velocity `v` in one step `dt`, with damping `d` and gravity `g`.
enum class DampingRule : std::uint8_t {
    /// (v + g dt) (1 - d dt), as in Jolt.
    linear,
    /// v (1 - d dt) + g dt.
    linear_before_gravity,
    /// v (1 - d)^dt + g dt, as in Bullet. The damping is the share lost in a second, and is below 1.
    power,
    /// v / (1 + d dt) + g dt.
    reciprocal,
};

/// A gun and its target as they are now. Any units will do, if all the fields share them.
template <GlmVector Vec>
struct Problem {
    /// The point that the barrel turns about, in metres.
    Vec shooter = Vec(0);
    /// In metres.
    Vec target = Vec(0);
    /// In metres per second.
    Vec target_velocity = Vec(0);
    /// How fast the shot leaves the barrel, in metres per second; above 0.
    ScalarOf<Vec> speed = 1;
    /// The shot's acceleration in any direction, in metres per second squared. It does not pull the target.
    Vec gravity = Vec(0);
    /// In metres per second squared. Give a falling target the same value as `gravity`.
    Vec target_acceleration = Vec(0);
    /// In metres per second.
    Vec shooter_velocity = Vec(0);
    /// The share of `shooter_velocity` that the shot keeps, from 0 to 1.
    ScalarOf<Vec> inheritance = 1;
    /// How far from `shooter` the shot starts, along its direction, in metres; 0 or more.
    ScalarOf<Vec> muzzle_length = 0;
    /// Seconds until the shot is fired, during which shooter and target move on; 0 or more.
    ScalarOf<Vec> delay = 0;
    /// Seconds of flight after which a hit does not count; 0 or more.
    ScalarOf<Vec> longest_flight = (std::numeric_limits<ScalarOf<Vec>>::max)();
    /// Per second; 0 or more. The shot's acceleration is `gravity - damping * velocity`.
    ScalarOf<Vec> damping = 0;
    /// Which hit `solve` gives.
    Arc arc = Arc::low;
    /// The fixed step of the engine that flies the shot, in seconds; 0 or more, and below 1 / `damping`. Each
    /// step changes the velocity and then the position, of the target too. At 0 the flight is continuous.
    ScalarOf<Vec> time_step = 0;
    /// How the engine applies `damping`.
    DampingRule damping_rule = DampingRule::linear;
};

/// One way to hit.
template <GlmVector Vec>
struct Shot {
    /// Where the barrel points; a unit vector.
    Vec direction = Vec(0);
    /// What to launch the shot with: `direction * speed`, plus what it inherits.
    Vec velocity = Vec(0);
    /// Seconds from firing to the hit; the delay is not part of it.
    ScalarOf<Vec> time = 0;
    /// Where shot and target meet.
    Vec point = Vec(0);
    /// How fast the shot leaves the barrel.
    ScalarOf<Vec> speed = 0;
};

/// Up to four shots, earliest first, held inline.
template <GlmVector Vec>
class Shots {
public:
    /// How many there are, from 0 to 4.
    [[nodiscard]] std::size_t size() const noexcept { return count_; }
    /// Whether no shot can hit.
    [[nodiscard]] bool empty() const noexcept { return count_ == 0; }
    /// The earliest, for a range-based loop.
    [[nodiscard]] const Shot<Vec>* begin() const noexcept { return shots_.data(); }
    /// One past the latest.
    [[nodiscard]] const Shot<Vec>* end() const noexcept { return shots_.data() + count_; }

    /// `index` must be below `size()`.
    [[nodiscard]] const Shot<Vec>& operator[](std::size_t index) const noexcept {
        TACTICA_ASSERT(index < count_);
        return shots_[index];
    }

private:
    friend struct detail::ShotsAccess;

    std::array<Shot<Vec>, 4> shots_{};
    std::size_t count_ = 0;
};

struct detail::ShotsAccess {
    /// Says whether there is room for another.
    template <GlmVector Vec>
    static bool add(Shots<Vec>& to, const Shot<Vec>& shot) noexcept {
        TACTICA_ASSERT(to.count_ < to.shots_.size());
        to.shots_[to.count_++] = shot;
        return to.count_ < to.shots_.size();
    }
};

namespace detail {

template <GlmVector Vec>
[[nodiscard]] Result<> validate_problem(const Problem<Vec>& problem) noexcept {
    Validation validation;
    validation.finite("shooter", problem.shooter)
        .finite("target", problem.target)
        .finite("target_velocity", problem.target_velocity)
        .above("speed", problem.speed, 0)
        .finite("gravity", problem.gravity)
        .finite("target_acceleration", problem.target_acceleration)
        .finite("shooter_velocity", problem.shooter_velocity)
        .within("inheritance", problem.inheritance, 0, 1)
        .at_least("muzzle_length", problem.muzzle_length, 0)
        .at_least("delay", problem.delay, 0)
        .at_least("longest_flight", problem.longest_flight, 0)
        .at_least("damping", problem.damping, 0)
        .known("arc", problem.arc, Arc::high)
        .at_least("time_step", problem.time_step, 0)
        .known("damping_rule", problem.damping_rule, DampingRule::reciprocal);
    if (!validation.result()) return validation.result();
    return validation
        .that(problem.damping * problem.time_step < 1, "damping times time_step must be below 1, got ",
              problem.damping, " times ", problem.time_step)
        .that(problem.damping_rule != DampingRule::power || problem.damping < 1,
              "damping must be below 1 under DampingRule::power, got ", problem.damping)
        .result();
}

} // namespace detail

/// Names the field that is out of range or not finite. The solvers find no shot for such a problem.
template <GlmVector Vec>
[[nodiscard]] Result<> validate(const Problem<Vec>& problem) noexcept {
    return detail::validate_problem(problem);
}

} // namespace TACTICA_NAMESPACE::intercept
