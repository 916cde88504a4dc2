#pragma once

// All that a World remembers. step.hpp tells how the parts work together.
//
// A unit is known by its index in the lists below. When one is removed, the last takes its index. So the
// order depends only on the calls that were made, and never on the order of the engine's array.
//
// A field is also named in saved_fields.hpp and invariants.hpp, and a list in copying.hpp too.

#include <tactica/combat/units.hpp>
#include <tactica/core/detail/columns/id_map.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/formation/formation.hpp>
#include <tactica/rts/detail/agenda.hpp>
#include <tactica/rts/detail/kept_list.hpp>
#include <tactica/rts/detail/loose_table.hpp>
#include <tactica/rts/detail/tuning.hpp>
#include <tactica/rts/detail/walker.hpp>
#include <tactica/rts/reports.hpp>
#include <tactica/rts/settings.hpp>

#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::rts::detail {

using formation::detail::NotCopied;
using formation::detail::ResetByMove;

TACTICA_DETAIL_BEGIN_PADDED
/// What the engine last said of a unit. Every step writes it, in the engine's order, so it is kept to 32
/// bytes that lie in one cache line.
struct alignas(32) Body {
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    float health = 1;
    float incoming_damage = 0;
    std::uint32_t seen_by = 0xffff'ffff;
    std::uint16_t kind = 0;
    std::uint8_t team = 0;
    /// If so, the rest is from the last step that gave sound numbers.
    bool is_skipped = false;

    [[nodiscard]] bool is_dead() const noexcept { return health <= 0; }
    [[nodiscard]] bool is_present() const noexcept { return !is_skipped && !is_dead(); }
};

/// What its last update decided. Every step reads it, so the same holds for it.
struct alignas(32) Motion {
    /// These two go to the engine.
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
    /// Before avoidance.
    glm::vec2 wanted_velocity = glm::vec2(0);
    /// As its orders or its fight have it. `activity_of` also counts who is in its way.
    Activity activity = Activity::idle;
    bool holds_ground = false;
    /// Whether its next update must look whether it is on the ground (footing.hpp).
    bool may_be_stranded = true;
};
TACTICA_DETAIL_END_PADDED

/// For a kind with limits: how its velocity and facing go over to those of its last update, step by step.
struct Easing {
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
    /// In seconds.
    float time_left = 0;
};

/// What only a unit's own update needs.
struct Mind {
    /// The time at which it can fire again.
    double ready_at = 0;
    std::uint64_t target = combat::no_target;
    std::uint64_t held_up_by = combat::no_target;
    glm::vec2 wanted_facing = glm::vec2(1, 0);
    /// How many units had been added before it.
    std::uint32_t serial = 0;
};

/// What a group must do once the planning budget allows, from the least to the most.
enum class Need : std::uint8_t {
    nothing,
    map_check,   ///< Its way has been touched by an edit.
    order,       ///< It has a new task, a new layout or new members.
    fresh_start, ///< Its members have moved without the formation, as in a fight.
};

struct GroupData {
    Group name{};
    formation::Formation formation = *formation::Formation::create();
    /// The members' indices and ids, in the formation's order. With none, this entry is unused.
    StdVector<std::uint32_t> units{};
    StdVector<std::uint64_t> ids{};
    std::optional<combat::TargetSelection> selection{};
    std::optional<combat::Behaviour> behaviour{};
    std::uint32_t team = 0;

    Agenda agenda{};
    /// Of its queued lines, in order.
    KeptList<formation::Layout> layouts{};
    Need need = Need::fresh_start;
    /// Whether its formation has yet to be told of an edit.
    bool has_map_changed = false;
    std::uint8_t retries = 0;
    /// The time up to which its last update has planned.
    double planned_until = 0;
    /// The time until which it counts as fighting. Its formation is not stepped before then.
    double fights_until = 0;
    /// As its formation's last step found them, for the others that mind it.
    float speed = 0;
    float catch_up_speed = 0;

    [[nodiscard]] formation::detail::FormationData& data() noexcept {
        return formation::detail::FormationAccess::data(formation);
    }
    [[nodiscard]] const formation::detail::FormationData& data() const noexcept {
        return formation::detail::FormationAccess::data(formation);
    }
    /// The step that takes it up then allocates nothing.
    void queue_layout(const formation::Layout& layout) {
        layouts.emplace_back() = layout;
        for (formation::Layout& earlier : layouts) earlier.slots.reserve(layout.slots.size());
        data().settings.layout.slots.reserve(layout.slots.size());
    }
    void require(Need more) noexcept { need = (std::max)(need, more); }
};

/// Where a building stands.
struct Site {
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
    glm::vec2 half_extent = glm::vec2(0);
    float radius = 0;

    bool operator==(const Site&) const = default;
};

struct State {
    Settings settings{};
    StdVector<KindSettings> kinds{};
    /// In seconds.
    double time = 0;
    std::uint64_t steps = 0;

    // By unit.
    StdVector<std::uint64_t> ids{};
    StdVector<Body> bodies{};
    StdVector<Motion> motions{};
    StdVector<Easing> easings{};
    StdVector<Mind> minds{};
    StdVector<combat::Route> routes{};
    LooseTable loose{};
    /// The index of its group, or `none`.
    StdVector<std::uint32_t> group_of{};

    /// An entry that falls unused stays, with its memory, for the next group.
    KeptList<GroupData> groups{};
    std::uint64_t groups_made = 0;
    std::uint32_t units_added = 0;
    Queues queues{};
    Crowds crowds{};
    /// The buildings that were obstacles in the last step, by rising id. Only open ground has any.
    StdVector<Site> sites{};

    // These follow from the rest.
    /// By kind: the teams that have, or once had, a unit of it.
    StdVector<std::uint32_t> teams_of_kind{};
    IdMap unit_indices{};
    IdMap group_indices{};

    /// Or `none`.
    [[nodiscard]] std::uint32_t find(std::uint64_t id) const noexcept { return unit_indices.find(id); }
    [[nodiscard]] std::uint32_t find(Group name) const noexcept {
        return group_indices.find(static_cast<std::uint64_t>(name));
    }
    [[nodiscard]] std::uint32_t size() const noexcept { return static_cast<std::uint32_t>(ids.size()); }
    [[nodiscard]] const KindSettings& kind_of(std::uint32_t unit) const noexcept {
        return kinds[bodies[unit].kind];
    }
    /// Its own, or its group's.
    [[nodiscard]] const Agenda& agenda_of(std::uint32_t unit) const noexcept {
        return group_of[unit] == none ? loose[unit].agenda : groups[group_of[unit]].agenda;
    }

    /// How many loose units there must be room for.
    [[nodiscard]] std::size_t loose_room() const noexcept {
        return (std::max)(loose.in_use(), (std::min)(ids.size(), least_loose_room));
    }

    /// The new unit's row is blank.
    void add_row() {
        if (ids.size() == ids.capacity())
            for_each_column([room = with_spare(ids.size())](auto& column) { column.reserve(room); });
        for_each_column([](auto& column) { column.emplace_back(); });
    }

    void for_each_column(const auto& visit) {
        const auto each = [&](auto&... columns) { (visit(columns), ...); };
        each(ids, bodies, motions, easings, minds, routes, loose.places, group_of);
    }
};

} // namespace TACTICA_NAMESPACE::rts::detail
