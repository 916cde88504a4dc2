#pragma once

// Who is updated in this step.
//
// The ground is cut into square *tiles*, which take turns: with three steps to an update, every third tile is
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
        constexpr float half = 1U << (bits - 2);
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
        scratch_.due_groups.clear();
        std::size_t grouped = 0;
        for (std::uint32_t index = 0; index < state_.groups.size(); ++index) {
            if (!state_.groups[index].units.empty()) pack_group(index);
            grouped += state_.groups[index].units.size();
        }
        if (grouped < state_.size()) pack_loose_units();
        packs_.build_tree(state_.settings.avoidance.range);
        cut_batches();
    }

private:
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

    void include(Pack& pack, const Body& body, std::uint32_t& last_kind) const noexcept {
        pack.box.include(body.position);
        if (std::exchange(last_kind, body.kind) != body.kind)
            pack.reaches.include(scratch_.reaches[body.kind]);
    }

    void pack_group(std::uint32_t index) {
        const GroupData& group = state_.groups[index];
        const bool is_due = has_turn(Cell::at(state_.bodies[group.units[0]].position, cells_a_metre_)) ||
                            cannot_wait(group.agenda, group.planned_until, group.units.size());
        if (is_due) scratch_.due_groups.push_back({index});
        const float widest = widest_pack * state_.settings.tile_size;
        const Pack empty{.group = index,
                         .team = static_cast<std::uint8_t>(group.team),
                         .may_be_firm = group.need == Need::fresh_start};
        Pack pack = empty;
        std::uint32_t last_kind = none;
        const auto close = [&] {
            pack.first = static_cast<std::uint32_t>(packs_.units.size()) - pack.count;
            pack.due = is_due ? pack.count : 0;
            packs_.all.push_back(std::exchange(pack, empty));
            last_kind = none;
        };

        for (const std::uint32_t unit : group.units) {
            const Body& body = state_.bodies[unit];
            if (body.is_skipped) continue;
            const glm::vec2 at = body.position;
            const float spread = greater(greater(at.x - pack.box.low.x, pack.box.high.x - at.x),
                                         greater(at.y - pack.box.low.y, pack.box.high.y - at.y));
            if (pack.count == most_in_pack || spread > widest) close();
            include(pack, body, last_kind);
            packs_.units.push_back(unit);
            ++pack.count;
        }
        if (pack.count > 0) close();
    }

    /// A counting sort: the first pass finds each unit's pack, and the second puts it there.
    void pack_loose_units() {
        const std::size_t first_pack = packs_.all.size();
        StdVector<Scratch::Placed>& placed = scratch_.placed;
        placed.clear();
        IdMap& pack_in_cell = scratch_.pack_in_cell;
        pack_in_cell.reset(
            static_cast<std::size_t>(std::count(state_.group_of.begin(), state_.group_of.end(), none)));
        for (std::uint32_t unit = 0; unit < state_.size(); ++unit) {
            if (state_.group_of[unit] != none || !state_.bodies[unit].is_present()) continue;
            const Body& body = state_.bodies[unit];
            const Cell cell = Cell::at(body.position, cells_a_metre_);
            const std::uint64_t key =
                (std::uint64_t{body.team} << Cell::bits | cell.y) << Cell::bits | cell.x;
            const auto next = static_cast<std::uint32_t>(packs_.all.size());
            std::uint32_t index = pack_in_cell.insert(key, next);
            if (index == none || packs_.all[index].count == most_in_pack) {
                pack_in_cell.move(key, index = next);
                packs_.all.push_back({.team = body.team});
            }
            Pack& pack = packs_.all[index];
            const Loose& loose = state_.loose[unit];
            const bool is_due = has_turn(cell) || cannot_wait(loose.agenda, loose.planned_until, 1);
            placed.push_back({unit, index, is_due, is_due ? pack.due : pack.count - pack.due});
            pack.due += is_due ? 1 : 0;
            ++pack.count;
            pack.may_be_firm = pack.may_be_firm || state_.motions[unit].holds_ground;
            std::uint32_t last_kind = none;
            include(pack, body, last_kind);
        }
        auto end = static_cast<std::uint32_t>(packs_.units.size());
        for (Pack& pack : std::span(packs_.all).subspan(first_pack))
            pack.first = std::exchange(end, end + pack.count);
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
};

} // namespace TACTICA_NAMESPACE::rts::detail
