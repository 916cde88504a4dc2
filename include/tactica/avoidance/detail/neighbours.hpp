#pragma once

// Each unit's nearest few. Units are sorted by cell, and a unit's place in that order is its slot.

#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/core/memory.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

class Neighbours {
public:
    void reserve(std::size_t count, std::size_t most) {
        slots_.reserve(count * most);
        counts_.reserve(count);
    }

    void prepare(const Bodies& crowd, std::size_t most) {
        reserve(crowd.bodies.capacity(), most);
        most_ = most;
        slots_.resize(crowd.size() * most);
        counts_.assign(crowd.size(), 0);
    }

    /// The slots of the units that this one avoids, the most pressing first. What follows them, up to the
    /// most that a unit can have, are valid slots too.
    [[nodiscard]] std::span<const std::uint32_t> of(std::size_t slot) const noexcept {
        return {slots_.data() + slot * most_, counts_[slot]};
    }

    /// How many a unit can have.
    [[nodiscard]] std::size_t most() const noexcept { return most_; }

    /// Where the search writes a unit's list, and then its length. Threads may write different slots.
    [[nodiscard]] std::uint32_t* list_of(std::size_t slot) noexcept { return slots_.data() + slot * most_; }
    void set_count(std::size_t slot, std::size_t count) noexcept {
        counts_[slot] = static_cast<std::uint8_t>(count);
    }

private:
    std::size_t most_ = 0;
    StdVector<std::uint32_t> slots_;
    StdVector<std::uint8_t> counts_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
