#pragma once

#include <tactica/formation/slot.hpp>

#include <concepts>
#include <utility>

namespace TACTICA_NAMESPACE::formation {

/// Who leads. A unit that leads takes the leader's place and is never left behind while it can move; when it
/// is lost, another is chosen in the same way.
enum class Leader : std::uint8_t {
    box_middle,     ///< A virtual leader, spawned at the middle of the units' bounding box.
    mean,           ///< A virtual leader, spawned at the units' mean.
    random_unit,    ///< A unit drawn with `Settings::seed`.
    most_important, ///< The unit of greatest importance; of several, the one with the least id.
};

/// How a formation stands, is led and marches.
struct Settings {
    /// Its shape and spacings.
    Layout layout{};
    /// Whether a unit leads, and which.
    Leader leader = Leader::box_middle;
    /// For Leader::random_unit; any value.
    std::uint64_t seed = 0;
    /// How members are given their slots.
    Matching matching = Matching::automatic;
    /// The share of its slowest unit's speed at which the formation marches; 0.01 to 1.
    float speed_share = 1;
    /// How many times the slowest unit's speed a straggler may run; 1 to 10. Above 1.5 looks like a sprint.
    /// A faster unit may always use its own speed.
    float catch_up = 1.3f;
    /// Whether the leader slows for stragglers.
    bool waits_for_stragglers = true;
    /// The formation splits around obstacles up to this many metres across, clearance included, and rejoins
    /// beyond; 0 to 1e6. At 0 all pass on one side.
    float split_size = 0;
    /// Seconds that a unit tries without getting anywhere before it stands still; 1 to 1e6.
    float patience = 10;
    /// Whether, under a Stepper, it keeps clear of its team's other formations and they of it.
    bool minds_others = true;
    /// Whether it may send some members through a second gap, where that is quicker, and regroup beyond.
    bool may_divide = false;
};

/// The same layout for an engine whose unit is not the metre. It is a template so that `scaled({}, 100)`
/// means the settings.
template <std::same_as<Layout> OnlyLayout>
[[nodiscard]] Layout scaled(OnlyLayout layout, float units_per_metre) {
    layout.spacing *= units_per_metre;
    layout.line_spacing *= units_per_metre;
    layout.stagger *= units_per_metre;
    layout.leader_offset *= units_per_metre;
    for (Slot& slot : layout.slots) slot.offset *= units_per_metre;
    return layout;
}

/// The same settings for an engine whose unit of length is not the metre: 100 for centimetres.
[[nodiscard]] inline Settings scaled(Settings settings, float units_per_metre) {
    settings.layout = formation::scaled(std::move(settings.layout), units_per_metre);
    settings.split_size *= units_per_metre;
    return settings;
}

/// What a formation is doing.
enum class State : std::uint8_t {
    forming, ///< Its units are finding their slots.
    moving,  ///< It has formed up, and is on its way.
    arrived, ///< All stand still in their slots.
    blocked, ///< All stand still, but the goal was out of reach or a unit could not get to its slot.
};

} // namespace TACTICA_NAMESPACE::formation
