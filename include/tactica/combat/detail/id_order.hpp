#pragma once

// The units in order of id. A unit's place in that order is its ordinal: ties go to the lower one, so nothing
// depends on where the engine keeps a unit. The order is kept between ticks. When the ids change, those that
// are still there keep their order, and only the added ones are sorted and merged in.

#include <tactica/combat/units.hpp>
#include <tactica/core/detail/columns/unit_columns.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

class IdOrder {
public:
    void reserve(std::size_t count) {
        for (auto* list : {&sorted_, &added_}) list->reserve(count);
        ordinals_.reserve(count);
    }

    /// Call it whenever the ids have changed.
    void update(const tactica::detail::UnitIds& ids) {
        keep_those_among(ids);
        added_.clear();
        for (std::uint32_t index = 0; index < ids.size(); ++index) {
            if (ordinals_[index] == nobody) added_.push_back({ids[index], index});
        }
        if (!added_.empty()) merge_added();
    }

    /// For a caller whose own order of the units is the same on every peer: ordinals are then indices.
    void keep_as_given(const tactica::detail::UnitIds& ids) {
        sorted_.resize(ids.size());
        ordinals_.resize(ids.size());
        for (std::uint32_t index = 0; index < ids.size(); ++index) {
            sorted_[index] = {ids[index], index};
            ordinals_[index] = index;
        }
    }

    [[nodiscard]] std::size_t size() const noexcept { return sorted_.size(); }
    [[nodiscard]] std::uint64_t id_of(std::uint32_t ordinal) const noexcept { return sorted_[ordinal].id; }
    [[nodiscard]] std::uint32_t index_of(std::uint32_t ordinal) const noexcept {
        return sorted_[ordinal].index;
    }

    /// `nobody` if there is no such unit.
    [[nodiscard]] std::uint32_t ordinal_of(std::size_t index) const noexcept {
        return index < ordinals_.size() ? ordinals_[index] : nobody;
    }

private:
    struct Entry {
        std::uint64_t id;
        std::uint32_t index;
    };

    void keep_those_among(const tactica::detail::UnitIds& ids) {
        ordinals_.assign(ids.size(), nobody);
        std::uint32_t kept = 0;
        for (Entry entry : sorted_) {
            if (entry.index >= ids.size() || ids[entry.index] != entry.id)
                entry.index = ids.index_of(entry.id);
            if (entry.index == tactica::detail::IdMap::absent) continue;
            ordinals_[entry.index] = kept;
            sorted_[kept++] = entry;
        }
        sorted_.resize(kept);
    }

    /// From the back, which needs no second list, and stops early when the added ids are the highest.
    void merge_added() {
        std::sort(added_.begin(), added_.end(), [](const Entry& a, const Entry& b) { return a.id < b.id; });
        std::size_t kept = sorted_.size();
        sorted_.resize(kept + added_.size());
        for (std::size_t added = added_.size(); added > 0;) {
            const std::size_t ordinal = kept + added - 1;
            const bool takes_kept = kept > 0 && sorted_[kept - 1].id > added_[added - 1].id;
            sorted_[ordinal] = takes_kept ? sorted_[--kept] : added_[--added];
            ordinals_[sorted_[ordinal].index] = static_cast<std::uint32_t>(ordinal);
        }
    }

    StdVector<Entry> sorted_; ///< By ordinal.
    StdVector<Entry> added_;
    StdVector<std::uint32_t> ordinals_; ///< By index.
};

} // namespace TACTICA_NAMESPACE::combat::detail
