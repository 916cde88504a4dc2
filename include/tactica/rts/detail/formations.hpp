#pragma once

// The formations phase. It runs the formation module's step on columns that hold the members of the groups
// that are due, and after them the units nearby that hold their ground. The other formations take part only
// as something to keep clear of.

#include <tactica/avoidance/detail/intent.hpp>
#include <tactica/formation/detail/step.hpp>
#include <tactica/rts/detail/groups.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

class FormationsPhase {
public:
    explicit FormationsPhase(Tick& tick) noexcept
        : tick_(tick), state_(tick.state), scratch_(tick.scratch), work_(tick.scratch.formations) {}

    void run() {
        const auto count = static_cast<std::uint32_t>(state_.groups.size());
        if (count == 0) return;
        // A start that varies shares out a budget that is short.
        const auto start = static_cast<std::uint32_t>(scramble(state_.steps) % count);
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t index = (start + i) % count;
            std::uint8_t& is_due = scratch_.is_group_due[index];
            if (is_due != 0 && !GroupUpdate(tick_, state_.groups[index]).begin()) is_due = 0;
        }
        list_entries();
        read_firm_units();
        size_columns(rows_);
        formation::detail::Batch batch{work_, tick_.period(), false};
        formation::detail::step_formations(batch, tick_.executor);
        for (std::size_t i = 0; i < work_.entries.size(); ++i) {
            if (work_.entries[i].is_due) finish(state_.groups[scratch_.entry_groups[i]], work_.entries[i]);
        }
    }

private:
    void size_columns(std::size_t rows) {
        UnitColumns& units = work_.units;
        for (auto* columns : {&units.positions, &units.wanted_velocities, &work_.outputs.facings})
            columns->resize(rows);
        for (auto* column : {&units.radii, &units.speeds}) column->resize(rows);
        for (auto* column : {&units.skipped, &work_.sides.holds_ground}) column->resize(rows);
        units.ids.unindexed().resize(rows);
        work_.sides.teams.resize(rows);
        work_.outputs.is_untouched.assign(rows, 1);
    }

    void add_row(std::uint32_t unit, std::uint64_t id, bool holds_ground) noexcept {
        const Body& body = state_.bodies[unit];
        const KindSettings& kind = state_.kinds[body.kind];
        work_.units.ids.unindexed()[rows_] = id;
        work_.units.positions.set(rows_, body.position);
        work_.units.radii[rows_] = kind.radius;
        work_.units.speeds[rows_] = kind.speed;
        work_.units.skipped[rows_] = body.is_skipped ? 1 : 0;
        work_.sides.teams[rows_] = tick_.side_of(body.team);
        work_.sides.holds_ground[rows_++] = holds_ground ? 1 : 0;
    }

    void list_entries() {
        work_.entries.clear();
        scratch_.entry_groups.clear();
        scratch_.guides.clear();
        std::size_t rows = 0;
        for (std::uint32_t index = 0; index < state_.groups.size(); ++index)
            rows += scratch_.is_group_due[index] != 0 ? state_.groups[index].units.size() : 0;
        size_columns(rows);
        tick_.count_work(Phase::formations, rows);
        for (std::uint32_t index = 0; index < state_.groups.size(); ++index) {
            GroupData& group = state_.groups[index];
            if (!is_in_formation(group)) continue;
            scratch_.entry_groups.push_back(index);
            scratch_.is_group_due[index] != 0 ? add_due_entry(group) : add_other_entry(group);
        }
    }

    void add_due_entry(GroupData& group) {
        const std::span<formation::detail::Member> members = group.data().members();
        for (std::size_t i = 0; i < members.size(); ++i) {
            members[i].body.row = rows_;
            add_row(group.units[i], group.ids[i], false);
        }
        Guide& guide = scratch_.guides.emplace_back(
            tick_.guide_of(tick_.terrain.is_open() ? group.units[0] : largest_member(state_, group)));
        work_.add_entry(group.data(), formation::detail::FormationAccess::demand(group.formation),
                        guide.lend());
    }

    void add_other_entry(GroupData& group) {
        work_.entries.push_back(
            {.formation = &group.data(),
             .is_due = false,
             .is_present = group.data().progress.phase() != formation::detail::Phase::unplaced,
             .team = tick_.side_of(group.team),
             .speed = group.speed,
             .catch_up_speed = group.catch_up_speed});
    }

    /// Those within sight of a formation that is about to mind the others.
    void read_firm_units() {
        const Packs& packs = scratch_.packs;
        StdVector<std::uint8_t>& is_listed = scratch_.is_pack_listed;
        is_listed.assign(packs.all.size(), 0);
        std::size_t most_rows = rows_;
        for (const formation::detail::Entry& entry : work_.entries) {
            const formation::detail::FormationData& data = *entry.formation;
            if (!entry.is_due ||
                !(formation::detail::is_due_to_mind(data, tick_.period()) || data.orders.needs_path()))
                continue;
            const float sight = formation::detail::tuning::firm_sight * data.extent().sight();
            const Box around = Box::around(work_.units.positions.at(data.members()[0].body.row), sight);
            const Box near_by = data.traffic.obstacles.firm > 0
                                    ? around
                                    : grown(data.traffic.outlook.reach, data.extent().sight());
            if (!has_firm_pack(data.orders.needs_path() ? around : near_by)) continue;
            packs.for_each_near(around, [&](std::uint32_t index) {
                const Pack& pack = packs.all[index];
                if (is_firm_in(pack, around) && std::exchange(is_listed[index], 1) == 0)
                    most_rows += pack.count;
            });
        }
        if (most_rows == rows_) return;
        size_columns(most_rows);
        for (std::size_t index = 0; index < packs.all.size(); ++index) {
            if (is_listed[index] == 0) continue;
            for (const std::uint32_t unit : packs.units_of(packs.all[index])) {
                if (state_.motions[unit].holds_ground) add_row(unit, state_.ids[unit], true);
            }
        }
    }

    [[nodiscard]] bool is_firm_in(const Pack& pack, const Box& box) const noexcept {
        return pack.may_be_firm && grown(pack.box, pack.reaches.body).overlaps(box) &&
               (pack.group == none || !is_in_formation(state_.groups[pack.group]));
    }

    [[nodiscard]] bool has_firm_pack(const Box& box) const {
        bool has_one = false;
        scratch_.packs.for_each_near(box, [&](std::uint32_t index) {
            has_one = has_one || is_firm_in(scratch_.packs.all[index], box);
        });
        return has_one;
    }

    /// A formation knows nothing of its members' brakes.
    [[nodiscard]] static glm::vec2 braked(glm::vec2 velocity, float acceleration,
                                          const formation::detail::Member& member,
                                          const formation::detail::FormationData& data) noexcept {
        const float ahead = data.progress.is_marching() ? data.corridor.way_left(data.march.along) : 0;
        const float left = greater(ahead, 0.0f) + member.distance_to_go();
        return detail::limited(velocity, avoidance::detail::braking_speed(acceleration, left));
    }

    void finish(GroupData& group, const formation::detail::Entry& entry) {
        const formation::detail::FormationData& data = group.data();
        group.speed = entry.speed;
        group.catch_up_speed = entry.catch_up_speed;
        list_members(state_, group);
        const Activity standing = !data.progress.is_still()  ? Activity::waiting_for_group
                                  : group.agenda.was_blocked ? Activity::blocked
                                                             : Activity::idle;
        for (std::size_t i = 0; i < group.units.size(); ++i) {
            const formation::detail::Member& member = data.members()[i];
            if (!member.body.is_present) continue;
            const std::uint32_t unit = group.units[i];
            Motion& motion = state_.motions[unit];
            motion.wanted_velocity = work_.units.wanted_velocities.at(member.body.row);
            if (const float limit = state_.kind_of(unit).acceleration; limit > 0)
                motion.wanted_velocity = braked(motion.wanted_velocity, limit, member, data);
            const bool moves = detail::length_squared(motion.wanted_velocity) >
                               combat::detail::square(standing_share * member.body.speed);
            motion.activity = moves ? Activity::moving : member.has_given_up() ? Activity::blocked : standing;
            motion.holds_ground = false;
            state_.minds[unit].wanted_facing = work_.outputs.facings.at(member.body.row);
        }
        if (entry.is_present) GroupUpdate(tick_, group).end();
    }

    Tick& tick_;
    State& state_;
    Scratch& scratch_;
    formation::detail::Workspace& work_;
    std::uint32_t rows_ = 0;
};

} // namespace TACTICA_NAMESPACE::rts::detail
