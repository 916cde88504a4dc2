#pragma once

#include <tactica/core/config.hpp>
#include <tactica/core/memory.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace TACTICA_NAMESPACE::combat::detail {

struct Keyed {
    std::uint64_t key;
    std::uint32_t value;
};

/// A stable radix sort that passes over only the bytes in which keys differ.
inline void sort_by_key(StdVector<Keyed>& items, StdVector<Keyed>& spare) {
    std::uint64_t differing = 0;
    bool is_sorted = true;
    for (std::size_t i = 1; i < items.size(); ++i) {
        differing |= items[i].key ^ items[0].key;
        is_sorted = is_sorted && items[i - 1].key <= items[i].key;
    }
    if (is_sorted) return;
    spare.resize(items.size());
    for (int shift = 0; shift < 64; shift += 8) {
        const auto digit = [shift](std::uint64_t key) { return static_cast<std::uint8_t>(key >> shift); };
        if (digit(differing) == 0) continue;
        std::array<std::uint32_t, 256> next{};
        for (const Keyed& item : items) ++next[digit(item.key)];
        std::uint32_t total = 0;
        for (std::uint32_t& place : next) total += std::exchange(place, total);
        for (const Keyed& item : items) spare[next[digit(item.key)]++] = item;
        items.swap(spare);
    }
}

} // namespace TACTICA_NAMESPACE::combat::detail
