#pragma once

#include <tactica/combat/commander.hpp>
#include <tactica/combat/detail/drawing.hpp>
#include <tactica/combat/detail/views.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat {

TACTICA_DETAIL_HEAVY void Commander::reserve(std::size_t count) {
    count = (std::min)(count, detail::most_units);
    units_.reserve(count);
    units_.ids.reserve(count);
    arms_.for_each_column([&](auto& column) { column.reserve(count); });
    solver_.reserve(count);
}

TACTICA_DETAIL_HEAVY Result<> Commander::read(const Units& units, float dt) {
    const Result<> valid =
        detail::Validation().at_least("dt", dt, 0).passes(detail::validate(units)).result();
    if (!valid) return valid;
    reserve((std::max)(solver_.room(), detail::room_for(units.ids.size(), solver_.room())));

    const Result<bool> has_new_ids = units_.ids.read(units.ids);
    if (!has_new_ids || *has_new_ids) solver_.order_by_id(units_.ids);
    if (!has_new_ids) return has_new_ids.error();
    if (const std::uint32_t index = units_.ids.index_of(no_target); index != detail::IdMap::absent) {
        return make_error("unit ", index, ": an id must not be no_target");
    }
    detail::read_units(units, units_, arms_);
    return detail::validate_policies(arms_, units);
}

TACTICA_DETAIL_HEAVY Result<Report> Commander::step(const Units& units, float dt, NavigatorRef navigator,
                                                    ExecutorRef executor) {
    if (const Result<> valid = read(units, dt); !valid) {
        // The last step's targets may not match the ids and positions that were read, so `draw` has none.
        arms_.targets.clear();
        return valid.error();
    }
    const detail::Callbacks callbacks{units.can_target, units.select, units.behave,
                                      units.callables_are_thread_safe};
    const Report report = solver_.run(units_, arms_, callbacks, settings_, dt, navigator, executor);
    detail::write_units(units_, arms_, units);
    return report;
}

TACTICA_DETAIL_HEAVY void Commander::draw(DebugDraw show) const {
    const auto index_of = [&](std::uint64_t id) { return units_.ids.index_of(id); };
    detail::draw_targets(units_.positions, arms_.targets, index_of, show);
    for (std::size_t unit = 0; arms_.has_routes && unit < arms_.targets.size(); ++unit)
        detail::draw_route(units_.positions.at(unit), arms_.routes[unit], show);
}

} // namespace TACTICA_NAMESPACE::combat
