#pragma once

// A hash table from 64-bit ids to indices, with open addressing: an id goes into the first free cell from the
// one that its hash names, and the table is kept at most half full. It is never iterated, so its order shows
// in no result.

#include <tactica/core/detail/bits.hpp>
#include <tactica/core/memory.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace TACTICA_NAMESPACE::detail {

class IdMap {
public:
    /// In place of an index.
    static constexpr std::uint32_t absent = 0xffff'ffff;

    /// After this, `reset` and `insert` allocate nothing for up to `count` ids, unless some are in it now.
    void reserve(std::size_t count) { cells_.reserve(cells_for(count)); }

    void reserve_like(const IdMap& other) { cells_.reserve(other.cells_.capacity()); }

    /// Keeps its ids, and grows until it takes `count` of them without allocating.
    void make_room(std::size_t count) {
        while (cells_.size() < 2 * (count + 1)) grow();
    }

    /// Empties it, with room for `count` ids.
    void reset(std::size_t count) {
        cells_.assign(cells_for(count), Cell{});
        size_ = 0;
    }

    [[nodiscard]] std::uint32_t find(std::uint64_t id) const noexcept {
        return cells_.empty() ? absent : cells_[cell_of(id)].index;
    }

    /// Whether the next `insert` would allocate.
    [[nodiscard]] bool is_full() const noexcept { return 2 * (size_ + 1) > cells_.size(); }

    /// Adds the id and returns `absent`; or, if it is there already, changes nothing and returns its index.
    std::uint32_t insert(std::uint64_t id, std::uint32_t index) {
        TACTICA_ASSERT(index != absent);
        if (is_full()) grow();
        Cell& cell = cells_[cell_of(id)];
        if (cell.index != absent) return cell.index;
        cell = {id, index};
        ++size_;
        return absent;
    }

    /// Gives an id that is there another index.
    void move(std::uint64_t id, std::uint32_t index) noexcept {
        TACTICA_ASSERT(find(id) != absent && index != absent);
        cells_[cell_of(id)].index = index;
    }

    /// Takes out an id that is there. Those that had to go past its cell move back, so no search ends early.
    void erase(std::uint64_t id) noexcept {
        TACTICA_ASSERT(find(id) != absent);
        const std::size_t mask = cells_.size() - 1;
        std::size_t hole = cell_of(id);
        for (std::size_t cell = (hole + 1) & mask; cells_[cell].index != absent; cell = (cell + 1) & mask) {
            const auto first = static_cast<std::size_t>(scramble(cells_[cell].id) & mask);
            if (((cell - first) & mask) < ((cell - hole) & mask)) continue;
            cells_[hole] = cells_[cell];
            hole = cell;
        }
        cells_[hole] = {};
        --size_;
    }

private:
    struct Cell {
        std::uint64_t id = 0;
        std::uint32_t index = absent;
    };

    [[nodiscard]] static std::size_t cells_for(std::size_t count) noexcept {
        std::size_t size = 16;
        while (size < 2 * count) size *= 2;
        return size;
    }

    /// The cell that holds the id, or the free one where it would go.
    [[nodiscard]] std::size_t cell_of(std::uint64_t id) const noexcept {
        const std::size_t mask = cells_.size() - 1;
        auto cell = static_cast<std::size_t>(scramble(id) & mask);
        while (cells_[cell].index != absent && cells_[cell].id != id) cell = (cell + 1) & mask;
        return cell;
    }

    void grow() {
        if (cells_.empty()) return reset(1);
        const StdVector<Cell> old = std::exchange(cells_, StdVector<Cell>(2 * cells_.size()));
        for (const Cell& cell : old) {
            if (cell.index != absent) cells_[cell_of(cell.id)] = cell;
        }
    }

    StdVector<Cell> cells_;
    std::size_t size_ = 0;
};

} // namespace TACTICA_NAMESPACE::detail
