#pragma once

#include <tactica/formation/detail/geometry.hpp>
#include <tactica/formation/settings.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// By name, since the values are saved and a new shape must therefore come after `custom`.
[[nodiscard]] inline bool is_known(Shape shape) noexcept {
    switch (shape) {
    case Shape::ranks:
    case Shape::line:
    case Shape::column:
    case Shape::hollow_square:
    case Shape::circle:
    case Shape::custom: return true;
    }
    return false;
}

[[nodiscard]] inline Result<> validate(const Layout& layout) {
    Validation validation;
    validation
        .that(is_known(layout.shape), "shape must be one of Shape's values, got ",
              static_cast<int>(layout.shape))
        .at_least("units_per_line", layout.units_per_line, 1)
        .within("spacing", layout.spacing, least_spacing, size_limit)
        .within("line_spacing", layout.line_spacing, least_spacing, size_limit)
        .within("stagger", layout.stagger, -size_limit, size_limit)
        .passes(validate_point("leader_offset", layout.leader_offset, size_limit))
        .at_most("the number of slots", layout.slots.size(), most_members);
    for (std::size_t i = 0; i < layout.slots.size() && validation.result(); ++i) {
        const Slot& slot = layout.slots[i];
        validation
            .that(is_within(slot.offset, size_limit), "slots[", i, "].offset must be finite and within ",
                  size_limit)
            .that(direction_or(slot.facing, glm::vec2(0)) != glm::vec2(0), "slots[", i,
                  "].facing must be finite and not zero")
            .known("a slot's role", slot.role, Role::rear);
    }
    return validation.result();
}

[[nodiscard]] inline Result<> validate(const Settings& settings) {
    return Validation()
        .passes(validate(settings.layout))
        .known("leader", settings.leader, Leader::most_important)
        .known("matching", settings.matching, Matching::exact)
        .within("speed_share", settings.speed_share, 0.01f, 1)
        .within("catch_up", settings.catch_up, 1, 10)
        .within("split_size", settings.split_size, 0, size_limit)
        .within("patience", settings.patience, 1, size_limit)
        .result();
}

} // namespace TACTICA_NAMESPACE::formation::detail
