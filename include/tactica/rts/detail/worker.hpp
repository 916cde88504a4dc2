#pragma once

// What one thread needs to update a batch: the columns and solvers of combat and avoidance, and the list of
// the packs that go into them. Which worker gets a batch never affects a result.

#include <tactica/avoidance/detail/solver.hpp>
#include <tactica/combat/detail/solver.hpp>
#include <tactica/formation/detail/workspace.hpp>
#include <tactica/rts/detail/packs.hpp>
#include <tactica/rts/detail/terrain.hpp>

#include <algorithm>

namespace TACTICA_NAMESPACE::rts::detail {

/// The packs of one batch, and those around them that they must see.
class PackList {
public:
    struct Entry {
        std::uint32_t pack;
        /// Whether its due units are updated here. Such packs are always kept.
        bool is_own;
        /// To the nearest of those that see it, and the ground that they see.
        float squared_distance;
        Box seen;
    };

    void reserve(std::size_t packs) {
        entries_.reserve((std::min)(packs, most_listed));
        if (places_.size() < packs) places_.resize(packs, unlisted);
    }

    void clear() noexcept {
        for (const Entry& entry : entries_) places_[entry.pack] = unlisted;
        entries_.clear();
    }

    void add_own(std::uint32_t pack) {
        if (Entry* const entry = entry_of(pack, most_listed)) entry->is_own = true;
    }

    void add_seen(std::uint32_t pack, float squared_distance, const Box& seen) {
        Entry* const entry = entry_of(pack, most_listed - most_due_packs_in_batch);
        if (entry == nullptr) return;
        entry->squared_distance = lesser(entry->squared_distance, squared_distance);
        entry->seen.include(seen);
    }

    /// All of them or, if they are more than a batch can hold, the nearest.
    [[nodiscard]] std::span<const Entry> nearest(const Packs& packs) {
        const auto count_that_fit = [&] {
            std::size_t count = 0;
            for (std::size_t units = 0; count < (std::min)(entries_.size(), most_packs_in_batch); ++count) {
                units += packs.all[entries_[count].pack].count;
                if (units > most_in_batch) break;
            }
            return count;
        };
        if (count_that_fit() == entries_.size()) return entries_;
        std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
            return std::tuple(!a.is_own, a.squared_distance, a.pack) <
                   std::tuple(!b.is_own, b.squared_distance, b.pack);
        });
        return {entries_.data(), count_that_fit()};
    }

private:
    static constexpr std::size_t most_listed = 4 * most_packs_in_batch;
    static constexpr std::uint16_t unlisted = 0xffff;

    [[nodiscard]] Entry* entry_of(std::uint32_t pack, std::size_t most) {
        if (places_[pack] != unlisted) return &entries_[places_[pack]];
        if (entries_.size() >= most) return nullptr;
        places_[pack] = static_cast<std::uint16_t>(entries_.size());
        return &entries_.emplace_back(Entry{pack, false, Box().low.x, {}});
    }

    StdVector<Entry> entries_;
    StdVector<std::uint16_t> places_; ///< By pack.
};

struct Worker {
    PackList packs;
    /// By row of the columns: the unit, and for combat the part of the batch with which it decides.
    StdVector<std::uint32_t> units;
    StdVector<std::uint16_t> parts;
    UnitColumns columns;
    combat::detail::CombatColumns arms;
    combat::detail::Solver combat;
    avoidance::detail::CrowdColumns extras;
    avoidance::detail::Solver avoidance;
    formation::detail::Workspace formation;
    Finder finder;
    /// How many units it has put through a solver in this phase.
    std::size_t work = 0;

    /// For a world of up to `count` units, and groups of up to `members`.
    void reserve(std::size_t count, std::size_t members, const Settings& settings) {
        formation.units.reserve(members);
        formation.units.ids.unindexed().reserve(members);
        formation.outputs.facings.reserve(members);
        formation.outputs.is_untouched.reserve(members);
        formation.entries.reserve(1);
        formation.scratch.reserved.corners = usual_corners;
        formation.scratch.reserve(members, 0);
        packs.reserve(count);
        count = (std::min)(count, most_in_batch);
        units.reserve(count);
        parts.reserve(count);
        columns.reserve(count);
        columns.ids.reserve(count);
        arms.for_each_decision_column([&](auto& column) { column.reserve(count); });
        arms.half_extents.reserve(count);
        arms.footprint_axes.reserve(count);
        arms.decides.reserve(count);
        combat.reserve(count, (std::min)(count, most_packs_in_batch));
        extras.reserve(count);
        extras.is_steered.reserve(count);
        extras.asks_who_holds_up.reserve(count);
        avoidance.reserve(count, settings.avoidance);
    }
};

} // namespace TACTICA_NAMESPACE::rts::detail
