#pragma once

#include <tactica/intercept/detail/shooting.hpp>
#include <tactica/intercept/through.hpp>

#include <optional>

namespace TACTICA_NAMESPACE::intercept::detail {

template <GlmVector Vec>
[[nodiscard]] bool bends_shots(const Surroundings<Vec>& surroundings) noexcept {
    return surroundings.acceleration || surroundings.drag > 0;
}

template <GlmVector Vec>
std::optional<Shot<Vec>> Through<Vec>::solve(const Problem<Vec>& problem, const TargetPath<Vec>& path,
                                             const Surroundings<Vec>& surroundings) {
    if (!detail::validate_through(problem, surroundings)) return std::nullopt;
    if (!detail::bends_shots(surroundings) && !surroundings.is_clear)
        return path ? intercept::solve(problem, path) : intercept::solve(problem);
    return Shooting<Vec>(problem, path, surroundings).solve();
}

template <GlmVector Vec>
Result<Vec> Through<Vec>::position_at(const Problem<Vec>& problem, const Surroundings<Vec>& surroundings,
                                      const Shot<Vec>& shot, ScalarOf<Vec> time) {
    using Wide = Precise<dimensions<Vec>>;
    const Result<> checked = Validation()
                                 .passes(detail::validate_position(problem, shot, time))
                                 .passes(detail::validate_through(Problem<Vec>{}, surroundings))
                                 .result();
    if (!checked) return checked.error();
    if (!detail::bends_shots(surroundings)) return intercept::position_at(problem, shot, time);
    const Flight<dimensions<Vec>> flight(problem);
    Integrator<Vec> integrator(flight, surroundings, surroundings.budget);
    const auto end =
        integrator.fly({flight.muzzle(Wide::broadcast(shot.direction)), Wide::broadcast(shot.velocity), 0},
                       time, Care::exact);
    if (end) return detail::narrowed<Vec>(end->position);
    if (integrator.is_spent())
        return make_error("budget must be enough to fly for ", time, " seconds, got ", surroundings.budget);
    return make_error("the shot and its acceleration must stay finite for ", time, " seconds");
}

} // namespace TACTICA_NAMESPACE::intercept::detail
