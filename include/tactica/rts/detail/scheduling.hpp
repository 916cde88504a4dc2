#pragma once

// Who is updated in this step.
//
// The ground is cut into square *tiles*, which take turns: with four steps to an update, every fourth tile is
// due in each step. So neighbours decide together, and the work is even. A group is due as a whole, by the
// tile of its first member. A unit is also due if it has come from a tile whose turn was earlier, and, as far
// as the budget goes, if it has a new order. The due packs of a tile are then cut into *batches*.

#include <tactica/rts/detail/tick.hpp>

#include <algorithm>
#include <cmath>

namespace TACTICA_NAMESPACE::rts::detail {

/// A square of the grid that tiles are made of.
struct Cell {
    static constexpr unsigned bits = 28;

    std::uint32_t x = 0;
    std::uint32_t y = 0;

    [[nodiscard]] static Cell at(glm::vec2 point, float cells_a_metre) noexcept {
        constexpr auto half = static_cast<float>(1U << (bits - 2));
        const auto along = [&](float coordinate) {
            const float scaled = lesser(greater(coordinate * cells_a_metre, -half), half);
            const auto whole = static_cast<std::int32_t>(scaled);
            return static_cast<std::uint32_t>(whole - (scaled < static_cast<float>(whole) ? 1 : 0)) +
                   (1U << (bits - 1));
        };
        return {along(point.x), along(point.y)};
    }

    /// Sorts by tile, and within a tile along a Z curve, so that any run of keys is compact.
    [[nodiscard]] std::uint64_t key() const noexcept {
        std::uint64_t key = std::uint64_t{y >> tile_bits} << (bits - tile_bits) | x >> tile_bits;
        for (unsigned bit = tile_bits; bit-- > 0;) key = key << 2 | (y >> bit & 1) << 1 | (x >> bit & 1);
        return key;
    }
};

class Scheduler {
public:
    explicit Scheduler(Tick& tick) noexcept
        : tick_(tick), state_(tick.state), scratch_(tick.scratch), packs_(tick.scratch.packs),
          cells_a_metre_(float{1U << tile_bits} / tick.state.settings.tile_size),
          turn_(static_cast<std::uint32_t>(tick.state.steps % tick.steps_an_update)),
          early_(tick.state.settings.planning_budget) {}

    void run() {
        scratch_.reaches.clear();
        for (const KindSettings& kind : state_.kinds)
            scratch_.reaches.push_back(Reaches::of(kind, state_.settings));
        packs_.all.clear();
        packs_.units.clear();
        std::size_t grouped = 0;
        StdVector<Pack>& first_packs = scratch_.first_packs;
        first_packs.resize(state_.groups.size());
        for (const GroupData& group : state_.groups) grouped += group.units.size();
        const auto measure = [&](Worker& /*worker*/, std::size_t job) {
            const std::size_t end = (std::min)((job + 1) * groups_a_measuring_job, first_packs.size());
            for (std::size_t index = job * groups_a_measuring_job; index < end; ++index) {
                fetch_groups_after(index);
                first_packs[index] = first_pack_of(state_.groups[index].units);
            }
        };
        tick_.share_out(chunk_count(first_packs.size(), groups_a_measuring_job), true, measure, [&] {
            if (grouped < state_.size()) pack_loose_units();
        });
        scratch_.due_groups.clear();
        for (std::uint32_t index = 0; index < state_.groups.size(); ++index) {
            fetch_groups_after(index);
            if (!state_.groups[index].units.empty()) pack_group(index);
        }
        packs_.build_tree(state_.settings.avoidance.range);
        cut_batches();
    }

private:
    /// Asks the cache for what leads to the next groups' bodies: the group, its list, and its first member.
    TACTICA_DETAIL_INLINE void fetch_groups_after(std::size_t index) const noexcept {
        const auto ahead = [&](std::size_t groups) -> const GroupData& {
            return state_.groups[(std::min)(index + groups, state_.groups.size() - 1)];
        };
        detail::prefetch(&ahead(3).units);
        detail::prefetch(&ahead(3).agenda.is_new);
        detail::prefetch(&ahead(3).planned_until);
        detail::prefetch(ahead(2).units.data(), (std::min)(ahead(2).units.size(), std::size_t{most_in_pack}));
        if (!ahead(1).units.empty()) detail::prefetch(&state_.bodies[ahead(1).units[0]]);
    }

    [[nodiscard]] bool has_turn(Cell cell) const noexcept {
        // Tiles that share a side, and with three turns or more those above each other too, differ.
        const std::uint32_t rows = tick_.steps_an_update > 2 ? 2 : 1;
        return ((cell.x >> tile_bits) + rows * (cell.y >> tile_bits)) % tick_.steps_an_update == turn_;
    }

    [[nodiscard]] bool cannot_wait(const Agenda& agenda, double planned_until, std::size_t units) noexcept {
        const auto dt = static_cast<double>(tick_.dt);
        return state_.time + dt * (1 - overdue_slack) > planned_until ||
               (agenda.is_new && early_.take(units));
    }

    void pack_group(std::uint32_t index) {
        const GroupData& group = state_.groups[index];
        const bool is_due = has_turn(Cell::at(state_.bodies[group.units[0]].position, cells_a_metre_)) ||
                            cannot_wait(group.agenda, group.planned_until, group.units.size());
        const auto unplanned = static_cast<float>(tick_.end_of_period() - group.planned_until);
        if (is_due) scratch_.due_groups.push_back({index, std::clamp(unplanned, tick_.dt, tick_.period())});
        std::span<const std::uint32_t> left = group.units;
        for (Pack pack = scratch_.first_packs[index]; !left.empty(); pack = first_pack_of(left)) {
            pack.first = static_cast<std::uint32_t>(packs_.units.size());
            pack.due = is_due ? pack.count : 0;
            pack.group = index;
            pack.team = static_cast<std::uint8_t>(group.team);
            pack.may_be_firm = group.need == Need::fresh_start;
            packs_.units.insert(packs_.units.end(), left.data(), left.data() + pack.count);
            if (pack.count > 0) packs_.all.push_back(pack);
            left = left.subspan((std::max)(pack.count, 1U));
        }
    }

    /// The box, reaches and count of the first few, up to one that is skipped or would make it too large.
    [[nodiscard]] Pack first_pack_of(std::span<const std::uint32_t> units) const noexcept {
        const Body* const bodies = state_.bodies.data();
        const float widest = widest_pack * state_.settings.tile_size;
        const std::size_t most = (std::min)(units.size(), std::size_t{most_in_pack});
        const std::uint32_t last = state_.size() - 1;
        Box box;
        Reaches reaches;
        std::uint32_t last_kind = none;
        std::uint32_t count = 0;
        for (; count < most && !bodies[units[count]].is_skipped; ++count) {
            // Members mostly lie side by side, and the next group's after them (compacting.hpp).
            detail::prefetch(bodies + (std::min)(units[count] + bodies_fetched_ahead, last));
            const Body& body = bodies[units[count]];
            Box wider = box;
            wider.include(body.position);
            if (greater(wider.high.x - wider.low.x, wider.high.y - wider.low.y) > widest) break;
            box = wider;
            if (body.kind != last_kind) reaches.include(scratch_.reaches[last_kind = body.kind]);
        }
        return {.box = box, .reaches = reaches, .count = count};
    }

    /// The pack that has room for a loose unit in this cell.
    [[nodiscard]] std::uint32_t pack_for(const Body& body, Cell cell) {
        const std::uint64_t key = (std::uint64_t{body.team} << Cell::bits | cell.y) << Cell::bits | cell.x;
        const auto next = static_cast<std::uint32_t>(packs_.all.size());
        if (key != last_key_) last_pack_ = scratch_.pack_in_cell.insert(last_key_ = key, next);
        if (last_pack_ != none && packs_.all[last_pack_].count < most_in_pack) return last_pack_;
        scratch_.pack_in_cell.move(key, next);
        packs_.all.push_back({.team = body.team});
        return last_pack_ = next;
    }

    /// A counting sort: the first pass finds each unit's pack, and the second puts it there.
    void pack_loose_units() {
        StdVector<Scratch::Placed>& placed = scratch_.placed;
        placed.clear();
        scratch_.pack_in_cell.reset(state_.loose.in_use());
        for (std::uint32_t unit = 0; unit < state_.size(); ++unit) {
            if (state_.group_of[unit] != none || !state_.bodies[unit].is_present()) continue;
            const Body& body = state_.bodies[unit];
            const Cell cell = Cell::at(body.position, cells_a_metre_);
            const std::uint32_t index = pack_for(body, cell);
            Pack& pack = packs_.all[index];
            const std::uint32_t ahead =
                (std::min)(unit + std::uint32_t{prefetch_distance}, state_.size() - 1);
            const Loose& later = state_.loose[ahead];
            detail::prefetch(&state_.bodies[ahead]);
            detail::prefetch(&state_.motions[ahead]);
            detail::prefetch(&later.planned_until);
            detail::prefetch(&later.agenda.is_new);
            const Loose& loose = state_.loose[unit];
            const bool is_due = has_turn(cell) || cannot_wait(loose.agenda, loose.planned_until, 1);
            placed.push_back({unit, index, is_due, is_due ? pack.due : pack.count - pack.due});
            pack.due += is_due ? 1 : 0;
            ++pack.count;
            pack.may_be_firm = pack.may_be_firm || state_.motions[unit].holds_ground;
            pack.box.include(body.position);
            pack.reaches.include(scratch_.reaches[body.kind]);
        }
        std::uint32_t end = 0;
        for (Pack& pack : packs_.all) pack.first = std::exchange(end, end + pack.count);
        packs_.units.resize(end);
        for (const Scratch::Placed& entry : placed) {
            const Pack& pack = packs_.all[entry.pack];
            packs_.units[pack.first + (entry.is_due ? 0 : pack.due) + entry.place] = entry.unit;
        }
    }

    void cut_batches() {
        StdVector<DuePack>& due = scratch_.due_packs;
        due.clear();
        for (std::uint32_t index = 0; index < packs_.all.size(); ++index) {
            const Pack& pack = packs_.all[index];
            if (pack.due > 0)
                due.push_back(
                    {Cell::at(state_.bodies[packs_.units[pack.first]].position, cells_a_metre_).key(),
                     index});
            tick_.report.work[static_cast<std::size_t>(Phase::schedule)] += pack.count;
        }
        std::sort(due.begin(), due.end(), [](const DuePack& a, const DuePack& b) {
            return std::pair(a.key, a.pack) < std::pair(b.key, b.pack);
        });
        scratch_.batch_starts.clear();
        std::size_t units = 0;
        for (std::uint32_t i = 0; i < due.size(); ++i) {
            const std::uint32_t count = packs_.all[due[i].pack].count;
            if (i == 0 || due[i].key >> 2 * tile_bits != due[i - 1].key >> 2 * tile_bits ||
                units + count > most_due_in_batch ||
                i - scratch_.batch_starts.back() == most_due_packs_in_batch) {
                scratch_.batch_starts.push_back(i);
                units = 0;
            }
            units += count;
        }
        scratch_.batch_starts.push_back(static_cast<std::uint32_t>(due.size()));
    }

    Tick& tick_;
    const State& state_;
    Scratch& scratch_;
    Packs& packs_;
    float cells_a_metre_;
    std::uint32_t turn_;
    /// For updates ahead of their turn.
    Budget early_;
    std::uint64_t last_key_ = ~std::uint64_t{0};
    std::uint32_t last_pack_ = none;
};

} // namespace TACTICA_NAMESPACE::rts::detail
