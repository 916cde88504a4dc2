#pragma once

#include <tactica/core/detail/bits.hpp>
#include <tactica/core/memory.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::formation::detail {

/// Finds a key's index in an array that the caller keeps. It is never iterated, so its order shows nowhere.
class IndexTable {
public:
    static constexpr std::uint32_t absent = 0xffff'ffff;

    void reserve(std::size_t count) { cells_.reserve(cells_for(count)); }

    /// Empties it, with room for `count` keys.
    void reset(std::size_t count) { cells_.assign(cells_for(count), absent); }

    /// The index of `key` in `keys`; if that is `absent`, the caller may store one there.
    [[nodiscard]] std::uint32_t& operator()(std::uint64_t key, std::span<const std::uint64_t> keys) noexcept {
        const std::size_t mask = cells_.size() - 1;
        auto cell = static_cast<std::size_t>(tactica::detail::scramble(key) & mask);
        while (cells_[cell] != absent && keys[cells_[cell]] != key) cell = (cell + 1) & mask;
        return cells_[cell];
    }

private:
    [[nodiscard]] static std::size_t cells_for(std::size_t count) noexcept {
        std::size_t size = 16;
        while (size < 2 * count) size *= 2;
        return size;
    }

    StdVector<std::uint32_t> cells_;
};

} // namespace TACTICA_NAMESPACE::formation::detail
