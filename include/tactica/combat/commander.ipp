#pragma once

#include <tactica/combat/commander.hpp>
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

TACTICA_DETAIL_HEAVY Result<Report> Commander::step(const Units& units, float dt, NavigatorRef navigator,
                                                    ExecutorRef executor) {
    const Result<> valid =
        detail::Validation().at_least("dt", dt, 0).passes(detail::validate(units)).result();
    if (!valid) return valid.error();
    reserve((std::max)(solver_.room(), detail::room_for(units.ids.size(), solver_.room())));

    const Result<bool> has_new_ids = units_.ids.read(units.ids);
    if (!has_new_ids || *has_new_ids) solver_.order_by_id(units_.ids);
    if (!has_new_ids) return has_new_ids.error();
    if (const std::uint32_t index = units_.ids.index_of(no_target); index != detail::IdMap::absent) {
        return make_error("unit ", index, ": an id must not be no_target");
    }
    detail::read_units(units, units_, arms_);
    if (const Result<> known = detail::validate_policies(arms_, units); !known) return known.error();

    const detail::Callbacks callbacks{units.can_target, units.select, units.behave,
                                      units.callables_are_thread_safe};
    const Report report = solver_.run(units_, arms_, callbacks, settings_, dt, navigator, executor);
    detail::write_units(units_, arms_, units);
    return report;
}

} // namespace TACTICA_NAMESPACE::combat
