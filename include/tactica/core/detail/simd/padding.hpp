#pragma once

// How arrays are sized and placed so that registers of any instruction set can be loaded from them.

#include <tactica/core/config.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::detail {

/// The floats in the widest register. It sets the padding on every instruction set, and no result may depend
/// on it: an algorithm whose result depends on how it groups entities has a block size of its own.
inline constexpr std::size_t most_lanes = 16;

[[nodiscard]] constexpr std::size_t padded(std::size_t count, std::size_t multiple = most_lanes) noexcept {
    return (count + multiple - 1) / multiple * multiple;
}

/// In bytes. A register that straddles two cache lines costs two loads.
inline constexpr std::size_t column_alignment = 64;
/// The spare numbers that `aligned_start` needs.
inline constexpr std::size_t alignment_slack = column_alignment / sizeof(float);

template <class Numbers>
[[nodiscard]] auto* aligned_start(Numbers& numbers) noexcept {
    const auto address = reinterpret_cast<std::uintptr_t>(numbers.data());
    return numbers.data() + (0 - address) % column_alignment / sizeof(numbers[0]);
}

} // namespace TACTICA_NAMESPACE::detail
