#pragma once

// The traffic phase: formations mind each other, and the units that hold their ground, by the formation
// module's rules. It changes only formations, which heed it at their next update. So it can run beside
// avoidance.

#include <tactica/rts/detail/formations.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

class Traffic {
public:
    explicit Traffic(Tick& tick) noexcept
        : tick_(tick), state_(tick.state), scratch_(tick.scratch), work_(tick.scratch.traffic) {}

    void run() {
        StdVector<DueGroup>& due = scratch_.due_groups;
        std::erase_if(due, [&](const DueGroup& entry) {
            return !entry.is_due_to_mind || !is_in_formation(state_.groups[entry.index]);
        });
        if (due.empty()) return;
        std::sort(due.begin(), due.end(),
                  [](const DueGroup& a, const DueGroup& b) { return a.index < b.index; });
        list_entries();
        work_.neighbours.begin_step(work_.entries, work_.units, work_.sides,
                                    [this](const Box& box) { return read_firm_units(box); });
        formation::detail::Batch batch{work_, tick_.period()};
        formation::detail::mind_due(batch);
        for (const DueGroup& entry : due) {
            list_members(state_, state_.groups[entry.index]);
            tick_.count_work(Phase::traffic, state_.groups[entry.index].units.size());
        }
    }

private:
    /// The formations that are not due take part only as something to keep clear of.
    void list_entries() {
        work_.entries.clear();
        work_.neighbours.due.clear();
        scratch_.guides.clear();
        auto next_due = scratch_.due_groups.begin();
        for (std::uint32_t index = 0; index < state_.groups.size(); ++index) {
            GroupData& group = state_.groups[index];
            if (!is_in_formation(group)) continue;
            NavigatorRef navigator;
            if (next_due != scratch_.due_groups.end() && next_due->index == index) {
                ++next_due;
                work_.neighbours.due.push_back(static_cast<std::uint32_t>(work_.entries.size()));
                navigator = scratch_.guides.emplace_back(guide_of(tick_, group, scratch_.finder)).lend();
            }
            work_.add_entry(group.data(), formation::detail::FormationAccess::demand(group.formation),
                            navigator);
            formation::detail::Entry& entry = work_.entries.back();
            entry.is_present = group.data().progress.phase() != formation::detail::Phase::unplaced;
            entry.team = tick_.side_of(group.team);
            entry.speed = group.speed;
            entry.catch_up_speed = group.catch_up_speed;
        }
    }

    /// Makes the columns hold just those in the box, and returns how many they are.
    [[nodiscard]] std::uint32_t read_firm_units(const Box& box) const {
        UnitColumns& units = work_.units;
        StdVector<std::uint64_t>& ids = units.ids.unindexed();
        ids.clear();
        units.positions.resize(0);
        units.radii.clear();
        const Packs& packs = scratch_.packs;
        packs.for_each_near(box, [&](std::uint32_t index) {
            const Pack& pack = packs.all[index];
            if (!(pack.may_be_firm || pack.has_fought) || !grown(pack.box, pack.reaches.body).overlaps(box))
                return;
            for (const std::uint32_t unit : packs.units_of(pack)) {
                if (!state_.motions[unit].holds_ground || ids.size() == most_in_batch) continue;
                const glm::vec2 position = state_.bodies[unit].position;
                const KindSettings& kind = state_.kind_of(unit);
                if (is_building(kind) || !Box::around(position, kind.radius).overlaps(box)) continue;
                ids.push_back(state_.ids[unit]);
                units.positions[0].push_back(position.x);
                units.positions[1].push_back(position.y);
                units.radii.push_back(kind.radius);
            }
        });
        return static_cast<std::uint32_t>(ids.size());
    }

    Tick& tick_;
    State& state_;
    Scratch& scratch_;
    formation::detail::Workspace& work_;
};

} // namespace TACTICA_NAMESPACE::rts::detail
