#pragma once

#include <tactica/core/detail/archive/hasher.hpp>
#include <tactica/formation/detail/saving.hpp>
#include <tactica/rts/detail/invariants.hpp>
#include <tactica/rts/detail/roster.hpp>
#include <tactica/rts/detail/working_fields.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

[[nodiscard]] inline std::uint64_t hash_of(const State& state) noexcept {
    Hasher hasher;
    FieldWriter fields(hasher, world_format.version);
    list_lasting_part(state, fields);
    list_working_state(state, fields);
    return hasher.result();
}

/// With no working state, and of each formation only what it was given.
inline void save_as_given(const State& state, StdVector<std::byte>& bytes) {
    ByteWriter writer(bytes, world_format);
    FieldWriter fields(writer, world_format.version);
    list_lasting_part(state, fields, [&](const formation::detail::FormationData& data) {
        formation::detail::FormationData given = formation::detail::as_given(data);
        given.orders.stop();
        fields.embedded("formation", given, embedded_formation_version);
    });
    fields.droppable(0, [](auto& /*visit*/) {});
    writer.finish();
}

/// What it writes always loads. Forged bytes can hold a state that is valid and yet steps out of range; such
/// a world is saved as given.
inline void save_state(const State& state, StdVector<std::byte>& bytes) {
    if (!validate(state)) return save_as_given(state, bytes);
    ByteWriter writer(bytes, world_format);
    FieldWriter fields(writer, world_format.version);
    list_lasting_part(state, fields);
    fields.droppable(saved_revision, [&](auto& visit) { list_working_state(state, visit); });
    writer.finish();
}

/// Works out what follows from the lasting part, which has not been validated yet.
inline void link(State& state) {
    state.teams_of_kind.resize(state.kinds.size());
    state.unit_indices.reset(state.size());
    for (std::uint32_t unit = 0; unit < state.size(); ++unit) {
        const Body& body = state.bodies[unit];
        state.unit_indices.insert(state.ids[unit], unit);
        if (body.kind < state.kinds.size() && body.team < combat::most_teams)
            state.teams_of_kind[body.kind] |= 1U << body.team;
    }
    for (std::uint32_t index = 0; index < state.groups.size(); ++index) {
        GroupData& group = state.groups[index];
        list_members(state, group);
        if (group.units.empty()) continue;
        group.data().table.reserve(group.units.size());
        state.group_indices.insert(static_cast<std::uint64_t>(group.name), index);
        for (const std::uint32_t unit : group.units) {
            if (unit == none || state.group_of[unit] != unread_group) continue;
            state.group_of[unit] = index;
            group.team = state.bodies[unit].team;
        }
    }
}

/// For a world that holds only its lasting part: everyone takes up the current task as if it were just given.
inline void plan_anew(State& state) {
    for (std::uint32_t unit = 0; unit < state.size(); ++unit) {
        state.easings[unit].facing = state.minds[unit].wanted_facing = state.motions[unit].facing;
        if (state.loose.has(unit)) state.loose[unit].agenda.is_new = true;
    }
    for (GroupData& group : state.groups) {
        if (group.units.empty()) continue;
        // One that is at rest keeps its leader where it is.
        group.agenda.is_new = group.agenda.current.verb != Verb::stop || !group.data().progress.is_still();
        formation::detail::rebuild_working_state(group.data());
    }
}

/// `state` is as new.
[[nodiscard]] inline Result<> load_state(std::span<const std::byte> bytes, State& state) {
    ByteReader reader(bytes, world_format);
    FieldReader fields(reader);
    list_lasting_part(state, fields);
    if (reader.has_failed()) return reader.finish();
    link(state);
    const bool has_working_state =
        fields.droppable(saved_revision, [&](auto& visit) { list_working_state(state, visit); });
    if (const Result<> read = reader.finish(); !read) return read;
    link_crowds(state);
    if (!has_working_state) plan_anew(state);
    const Result<> valid = validate(state);
    return valid ? valid : make_error("the saved world is not valid: ", valid.error().message);
}

} // namespace TACTICA_NAMESPACE::rts::detail
