#pragma once

// The avoidance phase. A batch's due units go through the avoidance module, together with the units round
// them, which are only avoided. A batch writes only to its own due units, and reads nothing of others that a
// batch writes.

#include <tactica/rts/detail/easing.hpp>
#include <tactica/rts/detail/tick.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

class AvoidanceBatch {
public:
    AvoidanceBatch(const Tick& tick, Worker& worker) noexcept
        : tick_(tick), state_(tick.state), packs_(tick.scratch.packs), worker_(worker),
          units_(worker.columns), extras_(worker.extras) {}

    void run(std::span<const DuePack> batch) {
        list_units(batch);
        if (own_ == 0) return;
        fill_bodies();
        fill_kinds();
        fill_limits();
        extras_.held_up_by.assign(count(), avoidance::nobody);
        extras_.is_steered.assign(own_ < count() ? count() : 0, 0);
        std::fill_n(extras_.is_steered.begin(), own_ < count() ? own_ : 0, std::uint8_t{1});
        extras_.spacing = 1 + spacing_a_second * (tick_.period() - tick_.dt);
        worker_.work += own_;
        // For `carry_out`: they arrive while the solver runs.
        for (std::size_t row = 0; row < own_; ++row) detail::prefetch(&state_.minds[worker_.units[row]]);
        worker_.avoidance.run(units_, extras_, tick_.terrain.walls(), state_.settings.avoidance,
                              tick_.period(), {});
        for (std::size_t row = 0; row < own_; ++row) carry_out(row);
    }

private:
    [[nodiscard]] std::size_t count() const noexcept { return worker_.units.size(); }

    /// Its own come first. Buildings count through their walls.
    void list_units(std::span<const DuePack> batch) {
        worker_.packs.clear();
        for (const DuePack& due : batch) worker_.packs.add_own(due.pack);
        for (const DuePack& due : batch) list_near(packs_.all[due.pack]);
        const std::span<const PackList::Entry> entries = worker_.packs.nearest(packs_);
        StdVector<std::uint32_t>& listed = worker_.units;
        listed.clear();
        const auto is_a_building = [&](std::uint32_t unit) { return is_building(state_.kind_of(unit)); };
        bool has_building = false;
        for (const PackList::Entry& entry : entries) {
            has_building = has_building || packs_.all[entry.pack].reaches.has_building;
            has_limits_ = has_limits_ || packs_.all[entry.pack].reaches.has_limits;
        }
        for (const DuePack& due : batch) {
            const std::span<const std::uint32_t> units = packs_.due_units_of(packs_.all[due.pack]);
            listed.insert(listed.end(), units.begin(), units.end());
        }
        if (has_building) std::erase_if(listed, is_a_building);
        own_ = listed.size();
        for (const std::uint32_t unit : listed) {
            detail::prefetch(&state_.bodies[unit]);
            detail::prefetch(&state_.motions[unit]);
        }
        for (const PackList::Entry& entry : entries) {
            const Pack& pack = packs_.all[entry.pack];
            for (const std::uint32_t unit : packs_.units_of(pack).subspan(entry.is_own ? pack.due : 0)) {
                const glm::vec2 position = state_.bodies[unit].position;
                if (entry.seen.overlaps({position, position})) listed.push_back(unit);
            }
        }
        if (has_building) std::erase_if(listed, is_a_building);
    }

    void list_near(const Pack& pack) {
        packs_.for_each_near(grown(pack.box, pack.reaches.avoidance), [&](std::uint32_t index) {
            const Pack& other = packs_.all[index];
            const Box seen = grown(pack.box, greater(pack.reaches.avoidance, other.reaches.avoidance));
            if (!seen.overlaps(other.box)) return;
            worker_.packs.add_seen(index, pack.box.squared_distance_to(other.box), seen);
            has_enemies_ |= tick_.side_of(other.team) != tick_.side_of(pack.team);
        });
    }

    /// A column that would be the same for all is left empty, which is quicker.
    void fill_bodies() {
        units_.reset(count());
        extras_.holds_ground.resize(count());
        extras_.asks_who_holds_up.resize(count());
        // With plain pointers, a store of a byte does not have the compiler read every list's address again.
        const auto positions = units_.positions.to_write();
        const auto velocities = units_.velocities.to_write();
        const auto wanted = units_.wanted_velocities.to_write();
        std::uint8_t* const holds_ground = extras_.holds_ground.data();
        std::uint8_t* const asks = extras_.asks_who_holds_up.data();
        const std::span<const Body> bodies = state_.bodies;
        const std::span<const Motion> motions = state_.motions;
        const std::span<const std::uint32_t> units = worker_.units;
        bool has_firm = false;
        for (std::size_t row = 0; row < units.size(); ++row) {
            const Body body = bodies[units[row]];
            const Motion motion = motions[units[row]];
            for (std::size_t axis = 0; axis < 2; ++axis) {
                positions[axis][row] = body.position[static_cast<int>(axis)];
                velocities[axis][row] = body.velocity[static_cast<int>(axis)];
                wanted[axis][row] = motion.wanted_velocity[static_cast<int>(axis)];
            }
            const bool is_slowed = detail::dot(body.velocity, motion.wanted_velocity) <
                                   held_up_share * detail::length_squared(motion.wanted_velocity);
            asks[row] = motion.activity == Activity::moving && is_slowed ? 1 : 0;
            holds_ground[row] = motion.holds_ground ? 1 : 0;
            has_firm |= motion.holds_ground;
        }
        if (!has_firm) extras_.holds_ground.clear();
    }

    /// In runs of units of one kind and team.
    void fill_kinds() {
        const bool has_walls = tick_.terrain.walls().size() > 0;
        extras_.teams.resize(has_enemies_ ? count() : 0);
        extras_.layers.resize(has_walls ? count() : 0);
        extras_.masks.assign(extras_.layers.size(), avoidance::detail::every_layer);
        const auto body_in = [&](std::size_t row) -> const Body& {
            return state_.bodies[worker_.units[row]];
        };
        for (std::size_t first = 0, end = 0; first < count(); first = end) {
            const Body& body = body_in(first);
            while (end < count() && body_in(end).kind == body.kind && body_in(end).team == body.team) ++end;
            const KindSettings& kind = state_.kinds[body.kind];
            fill_column(&units_.radii[first], end - first, kind.radius);
            fill_column(&units_.speeds[first], end - first, kind.speed * state_.settings.sprint);
            if (has_enemies_) fill_column(&extras_.teams[first], end - first, tick_.side_of(body.team));
            if (has_walls)
                fill_column(&extras_.layers[first], end - first, tick_.terrain.layers_of(kind, body.team));
            has_driven_ = has_driven_ || is_driven(kind);
        }
    }

    void fill_limits() {
        const std::size_t rows = has_driven_ ? count() : 0;
        for (auto* column : {&extras_.accelerations, &extras_.turn_rates}) column->resize(rows);
        extras_.moves_along_facing.resize(rows);
        extras_.facings.resize(rows);
        for (std::size_t row = 0; row < rows; ++row) {
            const KindSettings& kind = state_.kind_of(worker_.units[row]);
            extras_.accelerations[row] = kind.acceleration;
            extras_.turn_rates[row] = kind.turn_rate;
            extras_.moves_along_facing[row] = kind.moves_along_facing ? 1 : 0;
            extras_.facings.set(row, row < own_ ? state_.motions[worker_.units[row]].facing : glm::vec2(0));
        }
    }

    void carry_out(std::size_t row) const {
        const std::uint32_t unit = worker_.units[row];
        Mind& mind = state_.minds[unit];
        const std::uint32_t holder = extras_.held_up_by[row];
        mind.held_up_by = holder != avoidance::nobody ? state_.ids[worker_.units[holder]] : combat::no_target;
        const glm::vec2 velocity = units_.velocities.at(row);
        if (!has_limits_ || !has_limits(state_.kind_of(unit))) {
            state_.motions[unit].velocity = velocity;
            state_.motions[unit].facing = mind.wanted_facing;
            return;
        }
        begin_easing(state_, unit, velocity, has_driven_ ? extras_.facings.at(row) : mind.wanted_facing,
                     tick_.period());
    }

    const Tick& tick_;
    State& state_;
    const Packs& packs_;
    Worker& worker_;
    UnitColumns& units_;
    avoidance::detail::CrowdColumns& extras_;
    /// How many rows are its due units.
    std::size_t own_ = 0;

    bool has_limits_ = false;
    bool has_driven_ = false;
    /// Whether any of its packs is near one of another side.
    bool has_enemies_ = false;
};

/// `meanwhile` is other work, which may touch only formations.
inline void run_avoidance(Tick& tick, const auto& meanwhile) {
    tick.for_each_batch(
        Phase::avoidance, true,
        [&](Worker& worker, std::span<const DuePack> batch) { AvoidanceBatch(tick, worker).run(batch); },
        meanwhile);
}

} // namespace TACTICA_NAMESPACE::rts::detail
