#pragma once

// What the code relies on between steps. `load` refuses a formation that breaks it, and the property tests
// hold every step to it.

#include <tactica/formation/detail/saved_fields.hpp>
#include <tactica/formation/detail/validation.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Lengths, times and speeds that a formation works out stay below this, so that no square of one overflows.
inline constexpr float working_limit = 1e17f;

[[nodiscard]] inline bool is_direction(glm::vec2 v) noexcept {
    return is_within(v, 2) && std::abs(length_squared(v) - 1) < 1e-3f;
}

[[nodiscard]] inline bool is_normalised(const Order& order) noexcept {
    return is_within(order.goal, world_limit) && (order.facing == glm::vec2(0) || is_direction(order.facing));
}

[[nodiscard]] bool holds_for_all(const auto& items, const auto& holds) {
    return std::all_of(items.begin(), items.end(), holds);
}

/// A `visit` that looks at every number in a field list.
struct RangeCheck {
    bool holds = true;

    template <class T>
    void operator()(std::string_view name, const T& value) {
        if constexpr (std::is_same_v<T, float> || GlmVector<T>) {
            holds = holds && is_within(glm::vec2(value), working_limit);
        } else if constexpr (is_optional<T>) {
            if (value) (*this)(name, *value);
        } else if constexpr (is_list<T>) {
            for (const auto& item : value) (*this)(name, item);
        } else if constexpr (std::is_class_v<T>) {
            Fields<T>::list(value, *this);
        }
    }
};

[[nodiscard]] inline Result<> validate_lasting_part(const FormationData& formation) {
    const SlotTable& table = formation.table;
    const std::span<const Member> members = table.members();
    const auto is_indexed = [&](const Member& member) {
        const std::uint32_t index = table.index_of(member.id);
        return index < members.size() && &members[index] == &member;
    };
    const auto has_roles = [](const Member& member) {
        return member.role <= Role::rear && member.assigned.slot.role <= Role::rear;
    };
    const auto has_post = [](const Member& member) {
        const Slot& slot = member.assigned.slot;
        return is_within(slot.offset, working_limit) && is_direction(slot.facing) &&
               is_within(member.target.point, working_limit);
    };
    const auto is_member = [&](std::optional<std::uint64_t> id) { return !id || table.contains(*id); };
    const LeaderPose& leader = formation.leader;
    return Validation()
        .passes(validate(formation.settings))
        .at_most("the number of members", members.size(), most_members)
        .that(holds_for_all(members, is_indexed), "each member must have an id of its own")
        .that(holds_for_all(members, has_roles), "each role must be known")
        .that(holds_for_all(members, has_post), "each slot must be in range, with a facing of length 1")
        .that(is_member(table.figurehead()) && is_member(table.leading_unit()),
              "the unit that leads must be a member")
        .at_most("the number of orders", formation.orders.all().size(), most_orders)
        .that(holds_for_all(formation.orders.all(), is_normalised),
              "each order must have a goal in range, and a facing of length 0 or 1")
        .known("reach", formation.orders.reach(), Reach::complete)
        .that(formation.progress.phase() == Phase::unplaced || !members.empty(), "a leader must have members")
        .that(is_within(leader.position, working_limit) && is_direction(leader.facing) &&
                  is_direction(leader.bearing),
              "the leader must be in range, with a facing of length 1")
        .result();
}

[[nodiscard]] inline Result<> validate_member(const FormationData& formation, const Member& member) {
    const Target& target = member.target;
    return Validation()
        .within("a member's radius", member.body.radius, 0, size_limit)
        .within("a member's speed", member.body.speed, 0, size_limit)
        .within("a slot's radius", member.assigned.radius, 0, size_limit)
        .known("a member's way", member.detour.way, Way::cut_off)
        .known("a member's errand", target.errand, Errand::to_meeting)
        .that(!member.is_apart() || formation.progress.is_marching(), "a member is apart only on the march")
        .known("a member's effort", member.headway.effort, Effort::given_up)
        .that(!member.is_new || formation.table.is_stale(), "a new member must be due for a slot")
        .that(!target.is_final || (formation.progress.is_halting() && target.point == member.assigned.place),
              "a member leaves the corridor only for its place at a halt")
        .that(target.is_final || member.is_new || formation.progress.is_marching() ||
                  formation.queue.is_formed(),
              "at a halt, only a queue keeps a member in the corridor")
        .result();
}

[[nodiscard]] inline Result<> validate_vacancies(const SlotTable& table) {
    const std::span<const Vacancy> vacancies = table.vacancies();
    const auto is_sound = [&](const Vacancy& vacancy) {
        const Assignment& assigned = vacancy.assigned;
        return !table.contains(vacancy.id) && assigned.slot.role <= Role::rear &&
               is_direction(assigned.slot.facing) && assigned.radius >= 0 && assigned.radius <= size_limit;
    };
    return Validation()
        .at_most("the number of members and vacancies", table.members().size() + vacancies.size(),
                 most_members)
        .that(holds_for_all(vacancies, is_sound), "each vacancy must be a slot that a member has left")
        .result();
}

[[nodiscard]] inline Result<> validate_corridor(const FormationData& formation) {
    const Corridor& corridor = formation.corridor;
    const Route& route = corridor.route();
    const bool is_needed = formation.progress.is_marching() || formation.queue.is_formed();
    const bool is_laid = !corridor.sections().empty() && route.corners.size() >= 2 &&
                         route.next_corner >= 1 && route.next_corner <= route.corners.size();
    return Validation()
        .that(is_laid || !is_needed, "a march or a queue must have a corridor")
        .at_most("the number of sections", corridor.sections().size(), most_sections)
        .at_least("the distance between sections", corridor.step(), least_spacing / 16)
        .that(holds_for_all(corridor.sections(),
                            [](const Section& section) { return is_direction(section.heading); }),
              "each section must have a heading of length 1")
        .result();
}

[[nodiscard]] inline Result<> validate_traffic(const Traffic& traffic) {
    const auto& [outlook, claim, obstacles, passing, gaps] = traffic;
    const auto is_sound = [](const OrientedBox& box) {
        return is_direction(box.axis) && box.half.x >= 0 && box.half.y >= 0;
    };
    const auto is_gap = [](const std::optional<Gap>& gap) {
        return !gap || (is_direction(gap->heading) && gap->width >= 0);
    };
    return Validation()
        .at_most("the number of obstacles", obstacles.all.size(), tuning::most_boxes)
        .at_most("the number of firm obstacles", std::size_t{obstacles.firm},
                 (std::min)(obstacles.all.size(), tuning::most_firm_boxes))
        .that(is_sound(claim.ground) && holds_for_all(obstacles.all, is_sound) && is_gap(gaps.next) &&
                  is_gap(gaps.via),
              "each box and gap must have a size, and a direction of length 1")
        .that(is_direction(claim.bearing) && (claim.facing == glm::vec2(0) || is_direction(claim.facing)),
              "a claim must have a facing of length 1")
        .within("the pace", passing.pace, 0, 1)
        .at_least("the room for a shift", passing.side_room, 0)
        .result();
}

[[nodiscard]] inline Result<> validate_working_state(const FormationData& formation) {
    RangeCheck range;
    Fields<FormationData>::list_working_state(formation, range);
    if (!range.holds) return make_error("each number of the working state must be within ", working_limit);
    const Extent& extent = formation.extent();
    const March& march = formation.march;
    Validation validation;
    validation.known("the phase", formation.progress.phase(), Phase::halting)
        .passes(validate_vacancies(formation.table))
        .passes(validate_corridor(formation))
        .passes(validate_traffic(formation.traffic))
        .that(extent.left >= extent.right && extent.front >= extent.back,
              "the box of the slots must not be inside out")
        .at_least("the unit width", extent.unit_width, least_spacing / 8)
        .at_least("the width of a squeezed file", extent.tight_width, least_spacing / 16)
        .that(march.speed >= 0 && march.free_speed >= 0 && march.bend >= 0 && march.coasting >= 0,
              "a march must go forward")
        .that(formation.queue.is_formed() || !(formation.queue.exit() || formation.queue.is_merged()),
              "an exit or a merge must have a queue")
        .that(is_normalised(formation.orders.planned()), "the planned order must be one that could be given")
        .that(!formation.orders.needs_path() || !formation.orders.is_empty(), "a path must have an order");
    for (const Member& member : formation.members()) validation.passes(validate_member(formation, member));
    return validation.result();
}

[[nodiscard]] inline Result<> validate(const FormationData& formation) {
    const Result<> lasting = validate_lasting_part(formation);
    return lasting ? validate_working_state(formation) : lasting;
}

} // namespace TACTICA_NAMESPACE::formation::detail
