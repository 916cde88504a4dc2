#pragma once

// The tick's own copy of the units, in order of id. A unit's place in that order is its rank: ties go to the
// lower rank, and nothing depends on where the engine keeps a unit.

#include <tactica/combat/detail/keyed_sort.hpp>
#include <tactica/combat/settings.hpp>
#include <tactica/combat/units.hpp>
#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/simd.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

inline constexpr std::size_t most_units = std::size_t{1} << 22;

enum class Condition : std::uint8_t { alive, dead, skipped };

struct Fighter {
    glm::vec2 position;
    float radius;
    float reach; ///< From its centre to the edge of the farthest thing it can hit.
    float least_range;
    float top_speed;
    float cooldown;
    float cooldown_left;
    float damage;
    float unclaimed_health; ///< Less the damage in flight and promised this tick.
    glm::vec2 anchor;
    float leash;
    std::uint32_t index; ///< In the engine's views.
    std::uint32_t formation;
    std::uint32_t seen_by;
    std::uint64_t last_target;
    std::uint64_t forced_target;
    std::uint8_t team;
    TargetSelection selection;
    Behaviour behaviour;
    Condition condition;
    bool is_leader;
    bool holds_fire;
};

/// What one unit is to do; `target` and `victim` are ranks.
struct Decision {
    glm::vec2 velocity = glm::vec2(0);
    std::uint32_t target = nobody;
    std::uint32_t victim = nobody;
    bool keeps_formation = true;
    bool withdraws = false;
};

[[nodiscard]] inline float square(float value) noexcept {
    return value * value;
}

[[nodiscard]] inline bool is_too_close(const Fighter& attacker, const Fighter& target) noexcept {
    return attacker.least_range > 0 && detail::distance_squared(attacker.position, target.position) <
                                           square(attacker.least_range + attacker.radius + target.radius);
}

[[nodiscard]] inline bool is_too_far(const Fighter& attacker, const Fighter& target) noexcept {
    return detail::distance_squared(attacker.position, target.position) >
           square(attacker.reach + target.radius);
}

[[nodiscard]] inline bool is_in_range(const Fighter& attacker, const Fighter& target) noexcept {
    return !is_too_far(attacker, target) && !is_too_close(attacker, target);
}

[[nodiscard]] inline Result<> validate(const Units& units) noexcept {
    const std::size_t count = units.ids.size();
    return Validation()
        .counts("ids", units.ids, most_units)
        .that(units.ids.is_given() || units.positions.size() == 0, "ids must be given")
        .length("positions", units.positions, count)
        .length("teams", units.teams, count)
        .length("ranges", units.ranges, count)
        .length_if_given("formations", units.formations, count)
        .length_if_given("radii", units.radii, count)
        .length_if_given("top_speeds", units.top_speeds, count)
        .length_if_given("least_ranges", units.least_ranges, count)
        .length_if_given("cooldowns", units.cooldowns, count)
        .length_if_given("cooldowns_left", units.cooldowns_left, count)
        .length_if_given("healths", units.healths, count)
        .length_if_given("damages", units.damages, count)
        .length_if_given("incoming_damages", units.incoming_damages, count)
        .length_if_given("selections", units.selections, count)
        .length_if_given("behaviours", units.behaviours, count)
        .length_if_given("leaders", units.leaders, count)
        .length_if_given("seen_by", units.seen_by, count)
        .length_if_given("forced_targets", units.forced_targets, count)
        .length_if_given("holds_fire", units.holds_fire, count)
        .length_if_given("anchors", units.anchors, count)
        .length_if_given("leashes", units.leashes, count)
        .length_if_given("targets", units.targets, count)
        .length_if_given("firing_at", units.firing_at, count)
        .length_if_given("wanted_velocities", units.wanted_velocities, count)
        .length_if_given("keeps_formation", units.keeps_formation, count)
        .that(units.top_speeds.is_given() || !units.wanted_velocities.is_given(),
              "top_speeds must be given with wanted_velocities")
        .that(units.anchors.is_given() == units.leashes.is_given(),
              "anchors and leashes must be given together")
        .result();
}

/// A few units' fields. All views are read block by block, so the engine's structs enter the cache once.
class Block {
public:
    static constexpr std::size_t capacity = 64;

    void read(const Units& units, std::size_t first, std::size_t count) {
        first_ = first;
        count_ = count;
        is_finite_.fill(1);
        read_point(units.positions, xs_, ys_);
        read_point(units.anchors, anchor_xs_, anchor_ys_);
        read_amount(units.radii, radii_, 0);
        read_amount(units.top_speeds, top_speeds_, 0);
        read_amount(units.ranges, ranges_, 0);
        read_amount(units.least_ranges, least_ranges_, 0);
        read_amount(units.cooldowns, cooldowns_, 0);
        read_amount(units.cooldowns_left, cooldowns_left_, 0);
        read_amount(units.healths, healths_, 1);
        read_amount(units.damages, damages_, 1);
        read_amount(units.incoming_damages, incoming_damages_, 0);
        read_amount(units.leashes, leashes_, 0);
        read_column(units.teams, teams_, 0);
        read_column(units.formations, formations_, no_formation);
        read_column(units.seen_by, seen_by_, 0xffff'ffff);
        read_column(units.targets, last_targets_, no_target);
        read_column(units.forced_targets, forced_targets_, no_target);
        read_column(units.selections, selections_, TargetSelection::nearby);
        read_column(units.behaviours, behaviours_, Behaviour::advance_and_hold);
        read_column(units.leaders, leaders_, false);
        read_column(units.holds_fire, holds_fire_, false);
    }

    /// Whether each unit's team and policy make sense.
    [[nodiscard]] Result<> validate(const Units& units) const noexcept {
        for (std::size_t i = 0; i < count_; ++i) {
            if (teams_[i] < most_teams && selections_[i] < TargetSelection::custom &&
                behaviours_[i] < Behaviour::custom) {
                continue;
            }
            Validation unit;
            unit.within("team", teams_[i], 0, most_teams - 1)
                .known("selection", selections_[i], TargetSelection::custom)
                .known("behaviour", behaviours_[i], Behaviour::custom)
                .that(selections_[i] != TargetSelection::custom || units.select,
                      "TargetSelection::custom needs select")
                .that(behaviours_[i] != Behaviour::custom || units.behave, "Behaviour::custom needs behave");
            if (!unit.result()) return make_error("unit ", first_ + i, ": ", unit.result().error().message);
        }
        return {};
    }

    void copy(std::size_t i, const Settings& settings, Fighter& to) const noexcept {
        to.position = glm::vec2(xs_[i], ys_[i]);
        to.radius = radii_[i];
        to.reach = radii_[i] + (std::max)(ranges_[i], settings.contact_distance);
        to.least_range = least_ranges_[i];
        to.top_speed = top_speeds_[i];
        to.cooldown = cooldowns_[i];
        to.cooldown_left = cooldowns_left_[i];
        to.damage = damages_[i];
        to.unclaimed_health = healths_[i] - incoming_damages_[i];
        to.anchor = glm::vec2(anchor_xs_[i], anchor_ys_[i]);
        to.leash = leashes_[i];
        to.index = static_cast<std::uint32_t>(first_ + i);
        to.formation = formations_[i];
        to.seen_by = seen_by_[i];
        to.last_target = last_targets_[i];
        to.forced_target = forced_targets_[i];
        to.team = static_cast<std::uint8_t>(teams_[i]);
        to.selection = selections_[i];
        to.behaviour = behaviours_[i];
        to.condition = healths_[i] > 0 ? Condition::alive : Condition::dead;
        if (is_finite_[i] == 0) to.condition = Condition::skipped;
        to.is_leader = leaders_[i];
        to.holds_fire = holds_fire_[i];
    }

private:
    template <class T>
    using Column = std::array<T, capacity>;

    // A column that is not given is filled for the first block, and stays so.
    template <class AnyView, class T>
    void read_column(const AnyView& from, Column<T>& to, std::type_identity_t<T> fallback) const {
        if (from.is_given()) return detail::gather(from, first_, count_, {to.data()});
        if (first_ == 0) to.fill(fallback);
    }

    void read_amount(const View<const float>& from, Column<float>& to, float fallback) {
        read_column(from, to, fallback);
        if (from.is_given()) tame(to, 0);
    }

    void read_point(const View<const glm::vec2>& from, Column<float>& xs, Column<float>& ys) {
        if (!from.is_given()) return;
        detail::gather(from, first_, count_, {xs.data(), ys.data()});
        tame(xs, -largest_number);
        tame(ys, -largest_number);
    }

    /// Notes and zeroes what is not finite, and bounds the rest.
    void tame(Column<float>& column, float least) noexcept {
        using L = Lanes<float>;
        for (std::size_t i = 0; i < count_; i += lane_count<L>) {
            const L value = detail::load<L>(&column[i]);
            const auto finite = detail::is_finite(value);
            detail::store(&is_finite_[i], detail::keep(finite, detail::load<L>(&is_finite_[i])));
            const L raised = detail::greater(detail::keep(finite, value), L(least));
            detail::store(&column[i], detail::lesser(raised, L(largest_number)));
        }
    }

    std::size_t first_ = 0;
    std::size_t count_ = 0;
    Column<float> is_finite_{}, xs_{}, ys_{}, anchor_xs_{}, anchor_ys_{}, radii_{}, top_speeds_{}, ranges_{},
        least_ranges_{}, cooldowns_{}, cooldowns_left_{}, healths_{}, damages_{}, incoming_damages_{},
        leashes_{};
    Column<std::uint32_t> teams_{}, formations_{}, seen_by_{};
    Column<std::uint64_t> last_targets_{}, forced_targets_{};
    Column<TargetSelection> selections_{};
    Column<Behaviour> behaviours_{};
    Column<bool> leaders_{}, holds_fire_{};
};

class Roster {
public:
    /// By rank.
    StdVector<Fighter> fighters;
    StdVector<Decision> decisions;

    void reserve(std::size_t count) {
        fighters.reserve(count);
        decisions.reserve(count);
        ids_.reserve(count);
        spare_.reserve(count);
        ranks_.reserve(count);
    }

    [[nodiscard]] Result<> read(const Units& units, const Settings& settings) {
        if (const Result<> ranked = rank_by_id(units.ids); !ranked) return ranked;
        const std::size_t count = ids_.size();
        fighters.resize(count);
        decisions.assign(count, Decision{});
        Block block;
        for (std::size_t first = 0; first < count; first += Block::capacity) {
            const std::size_t size = (std::min)(Block::capacity, count - first);
            block.read(units, first, size);
            if (const Result<> valid = block.validate(units); !valid) return valid;
            for (std::size_t i = 0; i < size; ++i) block.copy(i, settings, fighters[ranks_[first + i]]);
        }
        return {};
    }

    [[nodiscard]] Report write(const Units& units) const {
        Report report;
        for (std::size_t first = 0; first < ranks_.size(); first += Block::capacity) {
            write_block(units, first, (std::min)(Block::capacity, ranks_.size() - first), report);
        }
        return report;
    }

    [[nodiscard]] std::uint64_t id_of(std::uint32_t rank) const noexcept { return ids_[rank].key; }

    /// These give `nobody` if there is no such unit.
    [[nodiscard]] std::uint32_t rank_of_id(std::uint64_t id) const noexcept {
        if (id == no_target) return nobody;
        const auto found =
            std::lower_bound(ids_.begin(), ids_.end(), id,
                             [](const Keyed& item, std::uint64_t key) { return item.key < key; });
        return found != ids_.end() && found->key == id ? static_cast<std::uint32_t>(found - ids_.begin())
                                                       : nobody;
    }
    [[nodiscard]] std::uint32_t rank_of_index(std::uint32_t index) const noexcept {
        return index < ranks_.size() ? ranks_[index] : nobody;
    }

private:
    [[nodiscard]] Result<> rank_by_id(const View<const std::uint64_t>& ids) {
        ids_.resize(ids.size());
        detail::gather_each(ids, ids.size(), 0, [&](std::size_t i, std::uint64_t id) {
            ids_[i] = {id, static_cast<std::uint32_t>(i)};
        });
        sort_by_key(ids_, spare_);
        ranks_.resize(ids_.size());
        for (std::uint32_t rank = 0; rank < ids_.size(); ++rank) {
            if (rank > 0 && id_of(rank) == id_of(rank - 1)) {
                return make_error("ids must all differ, but units ", ids_[rank - 1].value, " and ",
                                  ids_[rank].value, " both have ", id_of(rank));
            }
            ranks_[ids_[rank].value] = rank;
        }
        if (ids_.empty() || ids_.back().key != no_target) return {};
        return make_error("unit ", ids_.back().value, ": an id must not be no_target");
    }

    void write_block(const Units& units, std::size_t first, std::size_t count, Report& report) const {
        struct {
            std::array<std::uint64_t, Block::capacity> targets;
            std::array<std::uint32_t, Block::capacity> victims;
            std::array<float, Block::capacity> xs, ys;
            std::array<bool, Block::capacity> keeps;
            std::array<std::uint8_t, Block::capacity> skipped, unmoved;
        } out; // NOLINT(*-member-init): filled below
        for (std::size_t i = 0; i < count; ++i) {
            const Decision& decision = decisions[ranks_[first + i]];
            out.targets[i] = decision.target == nobody ? no_target : id_of(decision.target);
            out.victims[i] = decision.victim == nobody ? nobody : ids_[decision.victim].value;
            out.xs[i] = decision.velocity.x;
            out.ys[i] = decision.velocity.y;
            out.keeps[i] = decision.keeps_formation;
            out.unmoved[i] = decision.keeps_formation ? 1 : 0;
            out.skipped[i] = fighters[ranks_[first + i]].condition == Condition::skipped ? 1 : 0;
            report.skipped += out.skipped[i];
            report.fighting += decision.target != nobody ? 1 : 0;
            report.firing += decision.victim != nobody ? 1 : 0;
        }
        const auto put = [&]<class T>(const View<T>& to, const ConstColumns<T>& from,
                                      const std::uint8_t* but) {
            if (to.is_given()) detail::scatter(to, first, count, from, but);
        };
        put(units.targets, {out.targets.data()}, out.skipped.data());
        // An index left over from an earlier tick would have the game fire at the wrong unit.
        put(units.firing_at, {out.victims.data()}, nullptr);
        put(units.wanted_velocities, {out.xs.data(), out.ys.data()}, out.unmoved.data());
        put(units.keeps_formation, {out.keeps.data()}, out.skipped.data());
    }

    StdVector<Keyed> ids_; ///< By rank: the id and the index.
    StdVector<Keyed> spare_;
    StdVector<std::uint32_t> ranks_; ///< By index.
};

} // namespace TACTICA_NAMESPACE::combat::detail
