#pragma once

// When a member leaves, the one behind steps into its slot, and so on to the back, so that the vacancy ends
// up in the last line and nobody else moves. A ring has no back, and is laid out again.

#include <tactica/formation/detail/assign/slot_assignment.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// The neighbour who fills the slot of `vacant`: the one behind or, in a front line with nobody behind, the
/// next one out.
[[nodiscard]] inline Member* next_in_file(SlotTable& table, const Layout& layout, const Member& vacant) {
    const Assignment& hole = vacant.assigned;
    const bool has_lines = layout.shape != Shape::custom;
    const float radius = vacant.body.radius;
    const float slope = has_lines ? layout.stagger / gap_between(radius, radius, layout.spacing) : 0;
    const auto off_centre = [&](glm::vec2 offset) { return std::abs(offset.y + layout.leader_offset.y); };
    const auto line_of = [&](glm::vec2 offset) { return offset.x + slope * off_centre(offset); };
    Member* behind = nullptr;
    Member* beside = nullptr;
    bool is_in_front = has_lines;
    float nearest = 0;
    for (Member& member : table.members()) {
        const glm::vec2 offset = member.assigned.slot.offset;
        const float file = gap_between(member.assigned.radius, hole.radius, layout.spacing);
        const float line = gap_between(member.assigned.radius, hole.radius, layout.line_spacing);
        const float back = (line_of(hole.slot.offset) - line_of(offset)) / line;
        const float across = std::abs(offset.y - hole.slot.offset.y) / file;
        is_in_front = is_in_front && (member.is_new || back > -tuning::same_line);
        if (back > tuning::neighbour_lines || across > tuning::neighbour_files) continue;
        const bool suits =
            member.role == Role::any || member.role == Role::front || member.role == vacant.role;
        if (!suits || member.is_new || is_at_head(table, member) || member.body.radius > hole.radius)
            continue;
        const bool is_behind = back > tuning::same_line && across < tuning::same_file;
        if (is_behind && (behind == nullptr || back + across < nearest)) {
            behind = &member;
            nearest = back + across;
        }
        if (std::abs(back) < tuning::same_line && off_centre(offset) > off_centre(hole.slot.offset))
            beside = &member;
    }
    return behind != nullptr || !is_in_front ? behind : beside;
}

/// `vacant` has just been taken out of the table.
inline void close_ranks(FormationData& formation, Member vacant) {
    SlotTable& table = formation.table;
    if (table.members().empty()) formation.progress.on(Event::emptied);
    if (vacant.is_new) return;
    if (is_ring(formation.settings.layout)) table.make_stale();
    for (std::size_t moves = 0; moves < table.members().size() && !table.is_stale(); ++moves) {
        Member* const next = next_in_file(table, formation.settings.layout, vacant);
        if (next == nullptr) break;
        trade_slots(vacant, *next);
        vacant.role = next->role;
    }
    if (!table.members().empty()) table.set_extent(measure_extent(formation));
}

/// Removes each member that `is_gone`, and returns how many there were.
std::size_t remove_members(FormationData& formation, const auto& is_gone) {
    return formation.table.remove_where(is_gone, formation.queue.files(),
                                        [&](const Member& gone) { close_ranks(formation, gone); });
}

} // namespace TACTICA_NAMESPACE::formation::detail
