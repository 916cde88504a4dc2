#pragma once

#include <tactica/formation/detail/saving.hpp>
#include <tactica/formation/formation.hpp>

namespace TACTICA_NAMESPACE::formation {

TACTICA_DETAIL_HEAVY Result<Formation> Formation::create(const Settings& settings) {
    Formation formation;
    if (const Result<> valid = formation.set_settings(settings); !valid) return valid.error();
    return formation;
}

TACTICA_DETAIL_HEAVY Result<> Formation::set_settings(const Settings& settings) {
    if (const Result<> valid = detail::validate(settings); !valid) return valid;
    const Settings& old = company_.settings;
    const bool has_new_leader = settings.leader != old.leader || settings.seed != old.seed;
    if (has_new_leader) company_.leading_unit.reset();
    if (has_new_leader || settings.layout != old.layout) reform();
    company_.settings = settings;
    return {};
}

TACTICA_DETAIL_HEAVY Result<> Formation::set_layout(const Layout& layout) {
    if (const Result<> valid = detail::validate(layout); !valid) return valid;
    if (layout != company_.settings.layout) reform();
    company_.settings.layout = layout;
    return {};
}

TACTICA_DETAIL_HEAVY void Formation::reserve(const Capacity& capacity) {
    detail::reserve_company(company_, capacity);
    muster_.reserve(capacity);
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
    company_.members.push_back({.id = id, .role = role, .importance = importance});
    if (company_.settings.leader == Leader::most_important) company_.leading_unit.reset();
    reform();
    return {};
}

TACTICA_DETAIL_HEAVY bool Formation::remove(std::uint64_t id) {
    const std::size_t index = index_of(id);
    if (index == size()) return false;
    detail::remove_member(company_, index);
    return true;
}

TACTICA_DETAIL_HEAVY Result<> Formation::set_figurehead(std::optional<std::uint64_t> id) {
    if (id && !contains(*id)) return make_error("unit ", *id, " is not a member");
    if (id != company_.figurehead) reform();
    company_.figurehead = id;
    return {};
}

TACTICA_DETAIL_HEAVY Result<> Formation::move_to(const Order& order) {
    const Result<Order> checked = normalised(order);
    if (!checked) return checked.error();
    const bool is_repeat = !company_.orders.empty() && company_.orders.front() == *checked;
    const bool is_retry = company_.state == State::blocked && company_.reach == Reach::complete;
    company_.orders.assign(1, *checked);
    if (!is_repeat || is_retry) take_first_order();
    return {};
}

TACTICA_DETAIL_HEAVY Result<> Formation::queue(const Order& order) {
    const Result<Order> checked = normalised(order);
    if (!checked) return checked.error();
    if (company_.orders.size() == detail::most_orders) {
        return make_error("a formation holds at most ", detail::most_orders, " orders");
    }
    const bool is_done = company_.phase == detail::Phase::halting && !company_.needs_plan;
    if (company_.orders.empty() || is_done) return move_to(order);
    company_.orders.push_back(*checked);
    return {};
}

TACTICA_DETAIL_HEAVY Result<Report> Formation::step(const Units& units, float dt, NavigatorRef navigator) {
    if (const Result<> valid = muster_.gather(units, dt); !valid) return valid.error();
    muster_.step(company_, track_room_, detail::Terrain(navigator));
    return muster_.write_back(units);
}

TACTICA_DETAIL_HEAVY void Formation::save(StdVector<std::byte>& bytes) const {
    detail::save_company(company_, bytes);
}

TACTICA_DETAIL_HEAVY Result<Formation> Formation::load(std::span<const std::byte> bytes) {
    Formation formation;
    if (const Result<> read = detail::load_company(bytes, formation.company_); !read) return read.error();
    return formation;
}

TACTICA_DETAIL_HEAVY Result<Order> Formation::normalised(const Order& order) {
    const Result<> valid = detail::Validation()
                               .passes(detail::validate_point("goal", order.goal, detail::world_limit))
                               .finite("facing", order.facing)
                               .result();
    if (!valid) return valid.error();
    return Order{order.goal, detail::direction_or(order.facing, glm::vec2(0))};
}

TACTICA_DETAIL_HEAVY void Stepper::reserve(const Capacity& capacity, std::span<Formation> formations) {
    for (Formation& formation : formations) detail::reserve_company(formation.company_, capacity);
    muster_.reserve(capacity);
}

TACTICA_DETAIL_HEAVY Result<Report> Stepper::step(std::span<Formation> formations, const Units& units,
                                                  float dt, NavigatorRef navigator) {
    if (const Result<> valid = muster_.gather(units, dt); !valid) return valid.error();
    const detail::Terrain terrain(navigator);
    for (Formation& formation : formations) muster_.step(formation.company_, formation.track_room_, terrain);
    return muster_.write_back(units);
}

} // namespace TACTICA_NAMESPACE::formation
