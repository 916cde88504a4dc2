#pragma once

#include <tactica/formation/detail/drawing.hpp>
#include <tactica/formation/detail/engine_views.hpp>
#include <tactica/formation/detail/saving.hpp>
#include <tactica/formation/detail/step.hpp>
#include <tactica/formation/formation.hpp>

namespace TACTICA_NAMESPACE::formation {
namespace detail {

[[nodiscard]] inline Result<Order> normalised(const Order& order) {
    const Result<> valid = Validation()
                               .passes(validate_point("goal", order.goal, world_limit))
                               .finite("facing", order.facing)
                               .result();
    if (!valid) return valid.error();
    return Order{order.goal, direction_or(order.facing, glm::vec2(0))};
}

inline void reserve_formation(FormationData& formation, const Capacity& capacity) {
    const std::size_t members = (std::min)(capacity.members, most_members);
    formation.table.reserve(members);
    reserve_path(formation, (std::min)(capacity.corners, most_corners));
    // Radii and speeds are not known yet. This covers the built-in shapes, evenly spaced, at a run.
    formation.corridor.reserve_sections(256 + 8 * members);
}

inline void reserve_workspace(Workspace& workspace, const Capacity& capacity, std::size_t formations) {
    const std::size_t members = (std::min)(capacity.members, most_members);
    const std::size_t units = (std::min)((std::max)(capacity.units, members), most_units);
    workspace.units.reserve(units);
    workspace.units.ids.reserve(units);
    workspace.outputs.facings.reserve(units);
    workspace.outputs.is_untouched.reserve(units);
    workspace.sides.teams.reserve(units);
    workspace.sides.holds_ground.reserve(units);
    workspace.entries.reserve(formations);
    workspace.neighbours.reserve_formations(formations);
    workspace.neighbours.reserve_units(units);
    workspace.scratch.reserve(members, (std::min)(capacity.corners, most_corners));
}

} // namespace detail

TACTICA_DETAIL_HEAVY Result<Formation> Formation::create(const Settings& settings) {
    Formation formation;
    if (const Result<> valid = formation.set_settings(settings); !valid) return valid.error();
    return formation;
}

TACTICA_DETAIL_HEAVY Result<> Formation::set_settings(const Settings& settings) {
    if (const Result<> valid = detail::validate(settings); !valid) return valid;
    const Settings& old = data_.settings;
    const bool has_new_leader = settings.leader != old.leader || settings.seed != old.seed;
    if (has_new_leader) data_.table.set_leading_unit(std::nullopt);
    if (has_new_leader || settings.layout != old.layout) data_.reshape();
    data_.settings = settings;
    return {};
}

TACTICA_DETAIL_HEAVY Result<> Formation::set_layout(const Layout& layout) {
    if (const Result<> valid = detail::validate(layout); !valid) return valid;
    if (layout != data_.settings.layout) data_.reshape();
    data_.settings.layout = layout;
    return {};
}

TACTICA_DETAIL_HEAVY void Formation::reserve(const Capacity& capacity) {
    detail::reserve_formation(data_, capacity);
    detail::reserve_workspace(workspace_, capacity, 1);
}

TACTICA_DETAIL_HEAVY Result<> Formation::add(std::uint64_t id, Role role, float importance) {
    const Result<> valid =
        detail::Validation()
            .that(!contains(id), "unit ", id, " is already a member")
            .that(size() < most_members, "a formation holds at most ", most_members, " units")
            .known("role", role, Role::rear)
            .finite("importance", importance)
            .result();
    if (!valid) return valid;
    data_.reshape();
    detail::close_vacancies(data_);
    data_.table.add({.id = id, .role = role, .importance = importance});
    if (data_.settings.leader == Leader::most_important) data_.table.set_leading_unit(std::nullopt);
    return {};
}

TACTICA_DETAIL_HEAVY bool Formation::remove(std::uint64_t id) {
    if (!contains(id)) return false;
    detail::remove_member(data_, id);
    return true;
}

TACTICA_DETAIL_HEAVY Result<> Formation::set_figurehead(std::optional<std::uint64_t> id) {
    if (id && !contains(*id)) return make_error("unit ", *id, " is not a member");
    if (id != data_.table.figurehead()) data_.reshape();
    data_.table.set_figurehead(id);
    return {};
}

TACTICA_DETAIL_HEAVY Result<> Formation::move_to(const Order& order) {
    const Result<Order> checked = detail::normalised(order);
    if (!checked) return checked.error();
    const bool is_retry = state() == State::blocked && reach() == Reach::complete;
    if (!data_.orders.replace(*checked, is_retry, leader(), data_.unit_width())) return {};
    if (data_.progress.is_still()) data_.patience = {};
    data_.traffic.claim.moves = 0;
    data_.progress.on(detail::Event::went_on);
    return {};
}

TACTICA_DETAIL_HEAVY Result<> Formation::queue(const Order& order) {
    const Result<Order> checked = detail::normalised(order);
    if (!checked) return checked.error();
    if (data_.orders.all().size() == detail::most_orders) {
        return make_error("a formation holds at most ", detail::most_orders, " orders");
    }
    const bool is_done =
        data_.progress.is_halting() && data_.progress.is_still() && !data_.orders.needs_path();
    if (data_.orders.is_empty() || is_done) return move_to(order);
    data_.orders.append(*checked);
    data_.traffic.claim.is_made = false;
    return {};
}

TACTICA_DETAIL_HEAVY Result<Report> Formation::step(const Units& units, float dt, NavigatorRef navigator) {
    return step_all({this, 1}, workspace_, units, dt, {&navigator, 1}, {});
}

TACTICA_DETAIL_HEAVY Result<Report> Formation::step_all(std::span<Formation> formations,
                                                        detail::Workspace& workspace, const Units& units,
                                                        float dt, std::span<const NavigatorRef> navigators,
                                                        ExecutorRef executor) {
    if (const Result<> read = detail::read_units(units, dt, workspace); !read) return read.error();
    workspace.entries.clear();
    workspace.entries.reserve(formations.size());
    for (std::size_t i = 0; i < formations.size(); ++i)
        workspace.add_entry(formations[i].data_, formations[i].demand_,
                            navigators[navigators.size() > 1 ? i : 0]);
    detail::Batch batch{workspace, dt};
    detail::step_formations(batch, executor);
    detail::write_units(workspace, units);
    return batch.report;
}

TACTICA_DETAIL_HEAVY void Formation::path(Path& path) const {
    path.points.clear();
    detail::for_each_point_ahead(data_, [&](glm::vec2 point) { path.points.push_back(point); });
}

TACTICA_DETAIL_HEAVY void Formation::draw(DebugDraw show) const {
    detail::draw_formation(data_, show);
}

TACTICA_DETAIL_HEAVY void Formation::save(StdVector<std::byte>& bytes) const {
    detail::save_formation(data_, bytes);
}

TACTICA_DETAIL_HEAVY Result<Formation> Formation::load(std::span<const std::byte> bytes) {
    Formation formation;
    if (const Result<> read = detail::load_formation(bytes, formation.data_); !read) return read.error();
    return formation;
}

TACTICA_DETAIL_HEAVY void Stepper::reserve(const Capacity& capacity, std::span<Formation> formations) {
    for (Formation& formation : formations) detail::reserve_formation(formation.data_, capacity);
    detail::reserve_workspace(workspace_, capacity, formations.size());
}

TACTICA_DETAIL_HEAVY Result<Report> Stepper::step(std::span<Formation> formations, const Units& units,
                                                  float dt, NavigatorRef navigator, ExecutorRef executor) {
    return Formation::step_all(formations, workspace_, units, dt, {&navigator, 1}, executor);
}

TACTICA_DETAIL_HEAVY Result<Report> Stepper::step_each(std::span<Formation> formations, const Units& units,
                                                       float dt, std::span<const NavigatorRef> navigators,
                                                       ExecutorRef executor) {
    if (navigators.size() != formations.size()) {
        return make_error("navigators must have ", formations.size(), " elements, got ", navigators.size());
    }
    return Formation::step_all(formations, workspace_, units, dt, navigators, executor);
}

} // namespace TACTICA_NAMESPACE::formation
