#pragma once

#include <tactica/formation/detail/invariants.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

inline constexpr ByteFormat formation_format{"TFRM", 2, "formation"};

/// Only what the game itself gave a formation, all of which was validated then. The next step places it anew.
[[nodiscard]] inline FormationData as_given(const FormationData& formation) {
    FormationData given{.settings = formation.settings};
    for (const Member& member : formation.members()) {
        given.table.add({.id = member.id, .role = member.role, .importance = member.importance});
    }
    given.table.set_figurehead(formation.table.figurehead());
    given.table.set_leading_unit(formation.table.leading_unit());
    given.table.make_stale();
    for (const Order& order : formation.orders.all()) given.orders.append(order);
    return given;
}

inline void write_formation(const FormationData& formation, StdVector<std::byte>& bytes) {
    ByteWriter writer(bytes, formation_format);
    FieldWriter fields(writer, formation_format.version);
    fields("formation", formation);
    fields.droppable(Fields<FormationData>::working_state_revision,
                     [&](auto& visit) { Fields<FormationData>::list_working_state(formation, visit); });
    writer.finish();
}

/// What it writes always loads. Forged bytes can hold a state that is valid and yet steps out of range; such
/// a formation is saved as given.
inline void save_formation(const FormationData& formation, StdVector<std::byte>& bytes) {
    validate(formation) ? write_formation(formation, bytes) : write_formation(as_given(formation), bytes);
}

/// For a formation that holds only its lasting part: has it form up at its leader and plan from there.
inline void rebuild_working_state(FormationData& formation) {
    if (formation.orders.is_empty()) formation.orders.set_reach(Reach::complete); // A stop may have been due.
    if (formation.members().empty()) return;
    formation.table.make_stale();
    if (formation.progress.phase() != Phase::unplaced) formation.restart_at_leader();
}

/// `formation` is as new.
[[nodiscard]] inline Result<> load_formation(std::span<const std::byte> bytes, FormationData& formation) {
    ByteReader reader(bytes, formation_format);
    FieldReader fields(reader);
    fields("formation", formation);
    const bool has_working_state =
        reader.version() > 1 &&
        fields.droppable(Fields<FormationData>::working_state_revision,
                         [&](auto& visit) { Fields<FormationData>::list_working_state(formation, visit); });
    if (const Result<> read = reader.finish(); !read) return read;
    if (!has_working_state) rebuild_working_state(formation);
    const Result<> valid = validate(formation);
    return valid ? valid : make_error("the saved formation is not valid: ", valid.error().message);
}

} // namespace TACTICA_NAMESPACE::formation::detail
