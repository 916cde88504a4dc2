#pragma once

#include <tactica/rts/detail/giving_orders.hpp>
#include <tactica/rts/detail/inspecting.hpp>
#include <tactica/rts/detail/map_changes.hpp>
#include <tactica/rts/detail/step.hpp>
#include <tactica/rts/detail/validation.hpp>
#include <tactica/rts/world.hpp>

namespace TACTICA_NAMESPACE::rts {

TACTICA_DETAIL_HEAVY Result<World> World::create(const Settings& settings) {
    World world;
    if (const Result<> set = world.set_settings(settings); !set) return set.error();
    return world;
}

TACTICA_DETAIL_HEAVY Result<> World::set_settings(const Settings& settings) {
    if (const Result<> valid = detail::validate(settings); !valid) return valid;
    state_.settings = settings;
    for (detail::GroupData& group : state_.groups) group.data().settings.catch_up = settings.sprint;
    return {};
}

TACTICA_DETAIL_HEAVY Result<Kind> World::add_kind(const KindSettings& settings) {
    const Result<> valid = detail::Validation()
                               .at_most("the number of kinds", state_.kinds.size() + 1, detail::most_kinds)
                               .passes(detail::validate(settings))
                               .result();
    if (!valid) return valid.error();
    state_.kinds.push_back(settings);
    state_.teams_of_kind.push_back(0);
    return static_cast<Kind>(state_.kinds.size() - 1);
}

TACTICA_DETAIL_HEAVY Result<> World::add(std::uint64_t id, const NewUnit& unit) {
    if (const Result<> valid = detail::validate(state_, id, unit); !valid) return valid;
    detail::add_unit(state_, id, unit);
    return {};
}

TACTICA_DETAIL_HEAVY Result<> World::remove(std::uint64_t id) {
    const std::uint32_t unit = state_.find(id);
    if (unit == detail::none) return detail::unknown_unit(id);
    detail::remove_unit(state_, unit);
    return {};
}

TACTICA_DETAIL_HEAVY Result<> World::order(std::span<const std::uint64_t> ids, const Order& order) {
    return detail::give_order(state_, scratch_.selection, ids, order, detail::When::now);
}

TACTICA_DETAIL_HEAVY Result<> World::queue(std::span<const std::uint64_t> ids, const Order& order) {
    return detail::give_order(state_, scratch_.selection, ids, order, detail::When::after_others);
}

TACTICA_DETAIL_HEAVY Result<Group> World::group(std::span<const std::uint64_t> ids,
                                                const GroupSettings& settings) {
    detail::Selection& selection = scratch_.selection;
    if (const Result<> read = selection.read(state_, ids); !read) return read.error();
    selection.keep_if([&](std::uint32_t unit) { return state_.kind_of(unit).speed > 0; });
    const Result<> valid = detail::Validation()
                               .passes(detail::validate_members(state_, selection.units()))
                               .passes(detail::validate(settings))
                               .result();
    if (!valid) return valid.error();
    return state_.groups[detail::form_group(state_, selection.units(), settings)].name;
}

TACTICA_DETAIL_HEAVY Result<> World::ungroup(std::span<const std::uint64_t> ids) {
    if (const Result<> read = scratch_.selection.read(state_, ids); !read) return read;
    for (const std::uint32_t unit : scratch_.selection.units()) detail::make_loose(state_, unit);
    return {};
}

TACTICA_DETAIL_HEAVY std::span<const std::uint64_t> World::members(Group group) const noexcept {
    const std::uint32_t index = state_.find(group);
    if (index == detail::none) return {};
    return state_.groups[index].ids;
}

TACTICA_DETAIL_HEAVY Result<GroupSettings> World::group_settings(Group group) const {
    const std::uint32_t index = state_.find(group);
    if (index == detail::none) return detail::unknown_group(group);
    return detail::settings_of(state_.groups[index]);
}

TACTICA_DETAIL_HEAVY Result<> World::set_group_settings(Group group, const GroupSettings& settings) {
    const std::uint32_t index = state_.find(group);
    if (index == detail::none) return detail::unknown_group(group);
    if (const Result<> valid = detail::validate(settings); !valid) return valid;
    detail::apply_settings(state_, state_.groups[index], settings);
    return {};
}

TACTICA_DETAIL_HEAVY Result<> World::map_changed(const navigation::MapChange& change) {
    if (const Result<> valid = detail::validate(change); !valid) return valid;
    detail::note_change(state_, {{change.low, change.high}, change.teams}, scratch_.path);
    return {};
}

TACTICA_DETAIL_HEAVY Result<Report> World::step(const Units& units, float dt, const Ground& ground,
                                                ExecutorRef executor, const Profiler& profiler) {
    return detail::step(state_, scratch_, units, dt, ground, executor, profiler);
}

TACTICA_DETAIL_HEAVY Result<UnitInfo> World::inspect(std::uint64_t id) const {
    const std::uint32_t unit = state_.find(id);
    if (unit == detail::none) return detail::unknown_unit(id);
    return detail::info_of(state_, unit);
}

TACTICA_DETAIL_HEAVY Result<> World::path(std::uint64_t id, Path& path) const {
    const std::uint32_t unit = state_.find(id);
    if (unit == detail::none) return detail::unknown_unit(id);
    detail::path_of(state_, unit, path);
    return {};
}

TACTICA_DETAIL_HEAVY void World::draw(const DebugDraw& draw) const {
    detail::draw_world(state_, draw);
}

} // namespace TACTICA_NAMESPACE::rts
