#pragma once

// Shots through air, wind and any other force. No formula gives these, so trial shots are flown.

#include <tactica/intercept/path.hpp>
#include <tactica/intercept/surroundings.hpp>
#include <tactica/intercept/trajectory.hpp>

#include <optional>
#include <type_traits>

namespace TACTICA_NAMESPACE::intercept {

namespace detail {

/// The calls that the compiled library holds.
template <GlmVector Vec>
class Through {
public:
    /// With no `path`, the target is the problem's.
    static std::optional<Shot<Vec>> solve(const Problem<Vec>& problem, const TargetPath<Vec>& path,
                                          const Surroundings<Vec>& surroundings);
    static Result<Vec> position_at(const Problem<Vec>& problem, const Surroundings<Vec>& surroundings,
                                   const Shot<Vec>& shot, ScalarOf<Vec> time);
};

} // namespace detail

/// A shot that hits through `surroundings`, or none if the search finds none within its budget. `Arc::low`
/// gives a direct shot, or a lob if it finds no direct one. `Arc::high` gives a lob, unless there is neither
/// `gravity` nor an `acceleration`. Among planets there can be many of each, and it may not give the
/// earliest.
template <GlmVector Vec>
[[nodiscard]] std::optional<Shot<Vec>> solve_through(const Problem<Vec>& problem,
                                                     const Surroundings<Vec>& surroundings) {
    return detail::Through<Vec>::solve(problem, {}, surroundings);
}

/// The same at a target on `path`.
template <GlmVector Vec>
[[nodiscard]] std::optional<Shot<Vec>> solve_through(const Problem<Vec>& problem,
                                                     std::type_identity_t<TargetPath<Vec>> path,
                                                     const Surroundings<Vec>& surroundings) {
    return path ? detail::Through<Vec>::solve(problem, path, surroundings) : std::nullopt;
}

/// Where `shot` is `time` seconds after it is fired through `surroundings`. Each call flies it from the
/// start.
template <GlmVector Vec>
[[nodiscard]] Result<Vec> position_at(const Problem<Vec>& problem, const Surroundings<Vec>& surroundings,
                                      const Shot<Vec>& shot, ScalarOf<Vec> time) {
    return detail::Through<Vec>::position_at(problem, surroundings, shot, time);
}

} // namespace TACTICA_NAMESPACE::intercept

#ifndef TACTICA_COMPILED
#include <tactica/intercept/through.ipp>
#endif
