#pragma once

// Sorting networks: fixed lists of pairs to put in order. They have no branches, so each lane sorts its own
// keys.

#include <array>
#include <bit>
#include <cstddef>

namespace TACTICA_NAMESPACE::avoidance::detail {

struct Network {
    struct Pair {
        std::size_t low = 0;
        std::size_t high = 0;
    };

    std::array<Pair, 80> pairs{};
    std::size_t size = 0;
};

/// Sorts any `count` keys, for a power of two (Batcher's odd-even merge sort).
[[nodiscard]] constexpr Network sorting_network(std::size_t count) noexcept {
    Network made;
    for (std::size_t sorted = 1; sorted < count; sorted *= 2) {
        for (std::size_t stride = sorted; stride > 0; stride /= 2) {
            for (std::size_t low = stride % sorted; low + stride < count; ++low) {
                const bool is_lower = (low - stride % sorted) / stride % 2 == 0;
                if (is_lower && low / (2 * sorted) == (low + stride) / (2 * sorted))
                    made.pairs[made.size++] = {low, low + stride};
            }
        }
    }
    return made;
}

/// Sorts `count` keys that first rise and then fall (a bitonic merge). It is the network for the next power
/// of two, less the pairs that would hold the smallest keys imagined in front.
[[nodiscard]] constexpr Network merging_network(std::size_t count) noexcept {
    Network made;
    const std::size_t whole = std::bit_ceil(count);
    const std::size_t imagined = whole - count;
    for (std::size_t stride = whole / 2; stride > 0; stride /= 2) {
        for (std::size_t low = imagined; low < whole; ++low) {
            if ((low & stride) == 0) made.pairs[made.size++] = {low - imagined, low + stride - imagined};
        }
    }
    return made;
}

template <std::size_t Count>
inline constexpr Network sorter = detail::sorting_network(Count);
template <std::size_t Count>
inline constexpr Network merger = detail::merging_network(Count);

} // namespace TACTICA_NAMESPACE::avoidance::detail
