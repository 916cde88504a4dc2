#pragma once

// Lists the living units of each formation, by a counting sort. The id map numbers the formations as they
// turn up, and only the formations are then put in order.

#include <tactica/combat/detail/fighter.hpp>
#include <tactica/core/detail/columns/id_map.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::combat::detail {

class Membership {
public:
    void reserve(std::size_t count) {
        numbers_.reserve(count);
        formations_.reserve(count);
        for (auto* list : {&number_of_, &in_order_, &members_}) list->reserve(count);
    }

    /// Calls `visit(ordinals)` for each formation, by team and then by its number. The ordinals rise.
    template <class Visit>
    void for_each_formation(std::span<const Fighter> fighters, const Visit& visit) {
        count_members(fighters);
        list_members();
        for (const std::uint32_t number : in_order_) {
            const Formation& formation = formations_[number];
            visit(std::span<const std::uint32_t>(members_).first(formation.end).last(formation.count));
        }
    }

private:
    struct Formation {
        std::uint64_t key; ///< The team, above the engine's number.
        std::uint32_t count = 0;
        std::uint32_t end = 0; ///< In `members_`.
    };

    void count_members(std::span<const Fighter> fighters) {
        numbers_.reset(0);
        formations_.clear();
        number_of_.assign(fighters.size(), IdMap::absent);
        std::uint32_t number = IdMap::absent;
        for (std::size_t ordinal = 0; ordinal < fighters.size(); ++ordinal) {
            const Fighter& unit = fighters[ordinal];
            if (unit.condition != Condition::alive) continue;
            const std::uint64_t key = std::uint64_t{unit.team} << 32 | unit.formation;
            if (number == IdMap::absent || formations_[number].key != key) number = number_for(key);
            number_of_[ordinal] = number;
            ++formations_[number].count;
        }
    }

    [[nodiscard]] std::uint32_t number_for(std::uint64_t key) {
        if (const std::uint32_t known = numbers_.find(key); known != IdMap::absent) return known;
        const auto number = static_cast<std::uint32_t>(formations_.size());
        formations_.push_back({key});
        // The map would grow into fresh memory; filling it anew uses what was reserved.
        const std::uint32_t first_missing = numbers_.is_full() ? 0 : number;
        if (first_missing != number) numbers_.reset(formations_.size());
        for (std::uint32_t i = first_missing; i <= number; ++i) numbers_.insert(formations_[i].key, i);
        return number;
    }

    void list_members() {
        in_order_.resize(formations_.size());
        for (std::uint32_t number = 0; number < in_order_.size(); ++number) in_order_[number] = number;
        std::sort(in_order_.begin(), in_order_.end(),
                  [&](std::uint32_t a, std::uint32_t b) { return formations_[a].key < formations_[b].key; });
        std::uint32_t total = 0;
        for (Formation& formation : formations_) {
            formation.end = total;
            total += formation.count;
        }
        members_.resize(total);
        for (std::uint32_t ordinal = 0; ordinal < number_of_.size(); ++ordinal) {
            if (number_of_[ordinal] != IdMap::absent)
                members_[formations_[number_of_[ordinal]].end++] = ordinal;
        }
    }

    IdMap numbers_;
    StdVector<Formation> formations_;    ///< As they turned up.
    StdVector<std::uint32_t> number_of_; ///< By ordinal.
    StdVector<std::uint32_t> in_order_, members_;
};

} // namespace TACTICA_NAMESPACE::combat::detail
