#pragma once

// Who leads, who has which slot, and who steps up for the fallen.

#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/company.hpp>

#include <tuple>

namespace TACTICA_NAMESPACE::formation::detail {

/// Whether it stands in the leader's place.
[[nodiscard]] inline bool is_at_head(const Company& company, const Member& member) noexcept {
    return member.id == (company.leading_unit ? company.leading_unit : company.figurehead);
}

/// Members of one claim are matched to slots together. Lesser claims choose first.
[[nodiscard]] inline std::pair<int, float> claim_of(const Company& company, const Member& member) noexcept {
    if (is_at_head(company, member)) return {0, 0.0f};
    switch (member.role) {
    case Role::core: return {1, -member.importance};
    case Role::front: return {2, -member.importance};
    case Role::rear: return {3, -member.importance};
    case Role::flank: return {4, -member.importance};
    default: return {5, 0.0f};
    }
}

/// Roles count for less than a jam that has lasted.
[[nodiscard]] inline bool can_trade(const Company& company, const Member& a, const Member& b) noexcept {
    if (a.radius > b.slot_radius || b.radius > a.slot_radius) return false;
    if (claim_of(company, a) == claim_of(company, b)) return true;
    return a.stalled > company.settings.patience / 2 && !is_at_head(company, a) && !is_at_head(company, b);
}

inline void choose_leading_unit(Company& company) {
    const Settings& settings = company.settings;
    if (company.leading_unit || settings.leader < Leader::random_unit || company.members.empty()) return;
    const auto rank = [&](const Member& member) {
        return settings.leader == Leader::random_unit
                   ? std::pair(0.0f, scramble(scramble(settings.seed) ^ member.id))
                   : std::pair(-member.importance, member.id);
    };
    company.leading_unit =
        std::min_element(company.members.begin(), company.members.end(),
                         [&](const Member& a, const Member& b) { return rank(a) < rank(b); })
            ->id;
    company.needs_dressing = true;
}

inline void measure_extent(Company& company) {
    const Layout& layout = company.settings.layout;
    const bool is_round = !turns(layout); // It may meet a gap any way round.
    Extent extent{.front = -world_limit, .back = world_limit, .left = -world_limit, .right = world_limit};
    float radius = 0;
    for (const Member& member : company.members) {
        const glm::vec2 high = is_round ? glm::vec2(detail::length(member.slot.offset)) : member.slot.offset;
        const glm::vec2 low = is_round ? -high : high;
        extent.front = (std::max)(extent.front, high.x);
        extent.back = (std::min)(extent.back, low.x);
        extent.left = (std::max)(extent.left, high.y);
        extent.right = (std::min)(extent.right, low.y);
        radius = (std::max)(radius, member.radius);
    }
    const float spacing = (std::min)(layout.spacing, layout.line_spacing);
    const float body = 2 * radius * elbow_room;
    extent.pitch = radius > 0 ? clamped(spacing, body, (std::max)(2 * body, spacing / 4)) : spacing;
    extent.tight_pitch = radius > 0 ? (std::max)(body, extent.pitch / 2) : extent.pitch;
    const bool has_files = layout.shape <= Shape::column && !is_round;
    extent.squeeze = has_files ? clamped(extent.tight_pitch / layout.spacing, 0.7f, 1) : 1;
    company.extent = extent;
}

/// How badly a slot suits a member with a claim. `middle` is the slots' mean.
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

/// Fills `scratch.slot_of` from `scratch.slots` and the members' `scratch.points`, claim by claim.
inline void match_by_claim(const Company& company, Scratch& scratch) {
    const StdVector<Member>& members = company.members;
    const std::size_t count = members.size();
    glm::vec2 middle(0);
    for (const Slot& slot : scratch.slots) middle += slot.offset / static_cast<float>(count);
    const auto claim = [&](std::uint32_t i) { return claim_of(company, members[i]); };
    number(scratch.order, count);
    sort_by(scratch.order, claim);
    number(scratch.slot_order, count);
    scratch.slot_of.resize(count);
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && claim(scratch.order[end]) == claim(scratch.order[first])) ++end;
        const Member& member = members[scratch.order[first]];
        const auto free_slots = std::span(scratch.slot_order).subspan(first);
        if (is_at_head(company, member)) {
            sort_by(free_slots, [&](std::uint32_t i) { return length_squared(scratch.slots[i].offset); });
        } else if (end < count && (first == 0 || claim(scratch.order[first - 1]).first !=
                                                     claim(scratch.order[first]).first)) {
            sort_by(free_slots,
                    [&](std::uint32_t i) { return unsuitability(scratch.slots[i], member.role, middle); });
        }
        scratch.from.clear();
        scratch.to.clear();
        for (std::size_t i = first; i < end; ++i) {
            scratch.from.push_back(scratch.points[scratch.order[i]]);
            scratch.to.push_back(scratch.slots[scratch.slot_order[i]].offset);
        }
        const auto matched = scratch.matcher.match(scratch.from, scratch.to, company.settings.matching);
        for (std::size_t i = first; i < end; ++i) {
            scratch.slot_of[scratch.order[i]] = free_slots[matched[i - first]];
        }
    }
}

/// Lays the slots out afresh and hands them out. `where(member)` is its place in the formation's frame.
template <class Where>
void dress(Company& company, Scratch& scratch, const Where& where) {
    StdVector<Member>& members = company.members;
    const Layout& layout = company.settings.layout;
    std::size_t inside = 0;
    float least_radius = size_limit;
    bool is_mixed = false;
    scratch.points.clear();
    for (const Member& member : members) {
        scratch.points.push_back(where(member));
        if (member.role == Role::core || is_at_head(company, member)) ++inside;
        least_radius = (std::min)(least_radius, member.radius);
        is_mixed = is_mixed || member.radius != members[0].radius;
    }
    scratch.radii.assign(members.size(), least_radius);
    fill_slots(layout, inside, scratch.radii, scratch.slots, scratch.order);
    match_by_claim(company, scratch);
    if (is_mixed) {
        for (std::size_t i = 0; i < members.size(); ++i)
            scratch.radii[scratch.slot_of[i]] = members[i].radius;
        fill_slots(layout, inside, scratch.radii, scratch.slots, scratch.order);
    }
    glm::vec2 head(0);
    for (std::size_t i = 0; i < members.size(); ++i) {
        members[i].slot = scratch.slots[scratch.slot_of[i]];
        members[i].slot_radius = members[i].radius;
        if (is_at_head(company, members[i])) head = members[i].slot.offset;
    }
    for (Member& member : members) member.slot.offset -= head;
    measure_extent(company);
    company.needs_dressing = false;
}

/// Dresses members where they stand, for a formation whose slots face `bearing`.
inline void dress_on_map(Company& company, Scratch& scratch, glm::vec2 bearing) {
    const glm::vec2 origin = company.members[0].position;
    dress(company, scratch,
          [&](const Member& member) { return in_frame(member.position - origin, bearing); });
}

/// The neighbour who fills the slot of `gap`: the one behind or, in a front line with nobody behind, the next
/// one out.
[[nodiscard]] inline Member* next_in_file(Company& company, const Member& gap) {
    const Layout& layout = company.settings.layout;
    const glm::vec2 hole = gap.slot.offset;
    const bool is_in_line = layout.shape != Shape::custom;
    const float slope = is_in_line ? layout.stagger / gap_between(gap.radius, gap.radius, layout.spacing) : 0;
    const float centre = -layout.leader_offset.y;
    const auto line_of = [&](glm::vec2 offset) { return offset.x + slope * std::abs(offset.y - centre); };
    Member* behind = nullptr;
    Member* beside = nullptr;
    bool is_in_front = is_in_line;
    float nearest = 0;
    for (Member& member : company.members) {
        const glm::vec2 offset = member.slot.offset;
        const float file = gap_between(member.slot_radius, gap.slot_radius, layout.spacing);
        const float line = gap_between(member.slot_radius, gap.slot_radius, layout.line_spacing);
        const float back = (line_of(hole) - line_of(offset)) / line;
        const float across = std::abs(offset.y - hole.y) / file;
        is_in_front = is_in_front && (member.is_new || back > -0.5f);
        const bool is_free =
            !member.is_new && !is_at_head(company, member) &&
            (member.role == Role::any || member.role == Role::front || member.role == gap.role);
        if (!is_free || member.radius > gap.slot_radius || back > 1.6f || across > 1.1f) continue;
        if (back > 0.5f && across < 0.75f && (behind == nullptr || back + across < nearest)) {
            behind = &member;
            nearest = back + across;
        }
        if (std::abs(back) < 0.5f && std::abs(offset.y - centre) > std::abs(hole.y - centre))
            beside = &member;
    }
    return behind != nullptr || !is_in_front ? behind : beside;
}

inline void trade_slots(Member& a, Member& b) noexcept {
    std::swap(a.slot, b.slot);
    std::swap(a.slot_radius, b.slot_radius);
    std::swap(a.place, b.place);
    for (Member* member : {&a, &b}) {
        if (member->is_released) {
            member->mark = member->place;
            member->way = Way::straight;
        }
        member->wake();
    }
}

inline void remove_member(Company& company, std::size_t index) {
    Member gap = company.members[index];
    // In a queue only its own file moves up.
    for (; company.files != 0 && company.files < company.members.size() - index; index += company.files) {
        company.members[index] = company.members[index + company.files];
    }
    company.members.erase(company.members.begin() + static_cast<std::ptrdiff_t>(index));
    if (company.leading_unit == gap.id) company.leading_unit.reset();
    if (company.figurehead == gap.id) company.figurehead.reset();
    if (company.members.empty()) company.phase = Phase::unformed;
    if (gap.is_new) return;
    if (is_ring(company.settings.layout)) company.needs_dressing = true;
    for (std::size_t moves = 0; moves < company.members.size() && !company.needs_dressing; ++moves) {
        Member* const next = next_in_file(company, gap);
        if (next == nullptr) break;
        trade_slots(gap, *next);
        gap.role = next->role;
    }
    if (!company.members.empty()) measure_extent(company);
}

} // namespace TACTICA_NAMESPACE::formation::detail
