#pragma once

// Who leads, and who has which slot. Members choose in order of priority: the one in the leader's place, then
// each role by falling importance, then the rest. Each group takes the free slots that suit its role best,
// and within the group the Matcher keeps the walks short. Slots are laid out for the smallest unit first, and
// again for the units that got them.

#include <tactica/formation/detail/assign/shapes.hpp>
#include <tactica/formation/detail/formation_data.hpp>
#include <tactica/formation/detail/memory.hpp>

#include <tuple>

namespace TACTICA_NAMESPACE::formation::detail {

[[nodiscard]] inline bool is_at_head(const SlotTable& table, const Member& member) noexcept {
    return member.id == table.head();
}

/// The lesser chooses first.
[[nodiscard]] inline std::pair<int, float> priority_of(const SlotTable& table,
                                                       const Member& member) noexcept {
    if (is_at_head(table, member)) return {0, 0.0f};
    switch (member.role) {
    case Role::core: return {1, -member.importance};
    case Role::front: return {2, -member.importance};
    case Role::rear: return {3, -member.importance};
    case Role::flank: return {4, -member.importance};
    default: return {5, 0.0f};
    }
}

inline void choose_leading_unit(SlotTable& table, const Settings& settings) {
    const bool is_drawn = settings.leader == Leader::random_unit;
    if (table.leading_unit() || !(is_drawn || settings.leader == Leader::most_important)) return;
    const auto key = [&](const Member& member) {
        return is_drawn ? std::pair(0.0f, scramble(scramble(settings.seed) ^ member.id))
                        : std::pair(-member.importance, member.id);
    };
    const auto is_before = [&](const Member& a, const Member& b) { return key(a) < key(b); };
    const std::span<const Member> members = table.members();
    table.set_leading_unit(std::min_element(members.begin(), members.end(), is_before)->id);
    table.make_stale();
}

[[nodiscard]] inline Extent measure_extent(const FormationData& formation) {
    const Layout& layout = formation.settings.layout;
    const bool is_round = !formation.rotates(); // It may meet a gap any way round.
    Extent extent{.front = -world_limit, .back = world_limit, .left = -world_limit, .right = world_limit};
    float radius = 0;
    for (const Member& member : formation.members()) {
        const glm::vec2 offset = member.assigned.slot.offset;
        const glm::vec2 high = is_round ? glm::vec2(detail::length(offset)) : offset;
        const glm::vec2 low = is_round ? -high : high;
        extent.front = (std::max)(extent.front, high.x);
        extent.back = (std::min)(extent.back, low.x);
        extent.left = (std::max)(extent.left, high.y);
        extent.right = (std::min)(extent.right, low.y);
        radius = (std::max)(radius, member.body.radius);
    }
    const float spacing = (std::min)(layout.spacing, layout.line_spacing);
    const float body = 2 * radius * tuning::elbow_room;
    const float loosest = (std::max)(tuning::loose_bodies * body, tuning::loose_spacing_share * spacing);
    extent.unit_width = radius > 0 ? clamped(spacing, body, loosest) : spacing;
    extent.tight_width = radius > 0 ? (std::max)(body, tuning::tightest_files * extent.unit_width) : spacing;
    if (has_files(layout) && !is_round) {
        extent.squeeze = clamped(extent.tight_width / layout.spacing, tuning::least_squeeze, 1);
    }
    return extent;
}

/// How badly a slot suits a role. `middle` is the slots' mean.
[[nodiscard]] inline std::tuple<bool, float, float> unsuitability(const Slot& slot, Role role,
                                                                  glm::vec2 middle) {
    const glm::vec2 offset = slot.offset - middle;
    const bool is_for_others = slot.role != role;
    switch (role) {
    case Role::front: return {is_for_others, -offset.x, std::abs(offset.y)};
    case Role::rear: return {is_for_others, offset.x, std::abs(offset.y)};
    case Role::flank: return {is_for_others, -std::abs(offset.y), -offset.x};
    default: return {is_for_others, length_squared(offset), -offset.x};
    }
}

/// Fills `scratch.slot_of` from `scratch.slots` and the members' `scratch.points`.
inline void match_by_priority(const SlotTable& table, Matching matching, Scratch& scratch) {
    const std::span<const Member> members = table.members();
    const std::size_t count = members.size();
    glm::vec2 middle(0);
    for (const Slot& slot : scratch.slots) middle += slot.offset / static_cast<float>(count);
    number(scratch.order, count);
    sort_by(scratch.order, [&](std::uint32_t i) { return priority_of(table, members[i]); });
    const auto priority_at = [&](std::size_t index) {
        return priority_of(table, members[scratch.order[index]]);
    };
    number(scratch.slot_order, count);
    scratch.slot_of.resize(count);
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && priority_at(end) == priority_at(first)) ++end;
        const Member& member = members[scratch.order[first]];
        const auto free_slots = std::span(scratch.slot_order).subspan(first);
        const bool starts_role = first == 0 || priority_at(first - 1).first != priority_at(first).first;
        if (is_at_head(table, member)) {
            sort_by(free_slots, [&](std::uint32_t i) { return length_squared(scratch.slots[i].offset); });
        } else if (starts_role && end < count) {
            sort_by(free_slots,
                    [&](std::uint32_t i) { return unsuitability(scratch.slots[i], member.role, middle); });
        }
        scratch.from.clear();
        scratch.to.clear();
        for (std::size_t i = first; i < end; ++i) {
            scratch.from.push_back(scratch.points[scratch.order[i]]);
            scratch.to.push_back(scratch.slots[scratch.slot_order[i]].offset);
        }
        const auto matched = scratch.matcher.match(scratch.from, scratch.to, matching);
        for (std::size_t i = first; i < end; ++i) {
            scratch.slot_of[scratch.order[i]] = free_slots[matched[i - first]];
        }
    }
}

/// Lays the slots out afresh and hands them out. `where(member)` is its position in the formation's frame.
template <class Where>
void assign_slots(FormationData& formation, Scratch& scratch, const Where& where) {
    const std::span<Member> members = formation.members();
    const Layout& layout = formation.settings.layout;
    std::size_t inside = 0;
    float least_radius = size_limit;
    bool is_mixed = false;
    scratch.points.clear();
    for (const Member& member : members) {
        scratch.points.push_back(where(member));
        if (member.role == Role::core || is_at_head(formation.table, member)) ++inside;
        least_radius = (std::min)(least_radius, member.body.radius);
        is_mixed = is_mixed || member.body.radius != members[0].body.radius;
    }
    scratch.radii.assign(members.size(), least_radius);
    fill_slots(layout, inside, scratch.radii, scratch.slots, scratch.order);
    match_by_priority(formation.table, formation.settings.matching, scratch);
    if (is_mixed) {
        for (std::size_t i = 0; i < members.size(); ++i)
            scratch.radii[scratch.slot_of[i]] = members[i].body.radius;
        fill_slots(layout, inside, scratch.radii, scratch.slots, scratch.order);
    }
    glm::vec2 head(0);
    for (std::size_t i = 0; i < members.size(); ++i) {
        members[i].assigned.slot = scratch.slots[scratch.slot_of[i]];
        members[i].assigned.radius = members[i].body.radius;
        if (is_at_head(formation.table, members[i])) head = members[i].assigned.slot.offset;
    }
    for (Member& member : members) member.assigned.slot.offset -= head;
    formation.table.set_extent(measure_extent(formation));
    formation.table.make_fresh();
}

inline void trade_slots(Member& a, Member& b) noexcept {
    std::swap(a.assigned, b.assigned);
    for (Member* member : {&a, &b}) {
        if (member->target.is_final) {
            member->target.point = member->assigned.place;
            member->detour.way = Way::straight;
        }
        member->wake();
    }
}

} // namespace TACTICA_NAMESPACE::formation::detail
