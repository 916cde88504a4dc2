#pragma once

#include <tactica/core/function_ref.hpp>
#include <tactica/intercept/problem.hpp>

namespace TACTICA_NAMESPACE::intercept {

/// What acts on a shot besides a problem's `gravity` and `damping`. None of it acts on the target.
template <GlmVector Vec>
struct Surroundings {
    /// Optional: `acceleration(position, velocity, time)`, in metres per second squared. A
    /// `gravity::Field` fits. A shot is lost where this is not finite.
    Callback<Vec(const Vec&, const Vec&, ScalarOf<Vec>)> acceleration{};
    /// Per metre; 0 or more. It adds `-drag * |u| * u`, where `u` is the shot's velocity less the wind.
    ScalarOf<Vec> drag = 0;
    /// In metres per second. It acts through `drag` alone.
    Vec wind = Vec(0);
    /// Optional: `is_clear(from, to, time)` is like a ClearTest, and is also told when the shot is half way
    /// between the two. A shot that it finds blocked does not count, and the search goes on.
    Callback<bool(const Vec&, const Vec&, ScalarOf<Vec>)> is_clear{};
    /// The most times that one solve works out the acceleration; above 0. Less makes a target out of reach
    /// cheaper, and loses the hits that are hardest to find.
    int budget = 100'000;
    /// Seconds: the time now, on the clock that `acceleration` and `is_clear` are given.
    ScalarOf<Vec> time = 0;
};

namespace detail {

template <GlmVector Vec>
[[nodiscard]] Result<> validate_through(const Problem<Vec>& problem,
                                        const Surroundings<Vec>& surroundings) noexcept {
    return Validation()
        .passes(detail::validate_problem(problem))
        .at_least("drag", surroundings.drag, 0)
        .finite("wind", surroundings.wind)
        .above("budget", surroundings.budget, 0)
        .finite("time", surroundings.time)
        .result();
}

} // namespace detail

/// Names the field that is out of range or not finite. `solve_through` finds no shot in such surroundings.
template <GlmVector Vec>
[[nodiscard]] Result<> validate(const Problem<Vec>& problem, const Surroundings<Vec>& surroundings) noexcept {
    return detail::validate_through(problem, surroundings);
}

} // namespace TACTICA_NAMESPACE::intercept
