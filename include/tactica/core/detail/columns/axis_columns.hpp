#pragma once

#include <tactica/core/memory.hpp>

#include <array>
#include <cstddef>

namespace TACTICA_NAMESPACE::detail {

/// What to reserve for a tick of `count` entities, with some to spare when it outgrows `room`. Reserve it
/// even when the count has not grown, since a copy has room only for what was last in use.
[[nodiscard]] constexpr std::size_t room_for(std::size_t count, std::size_t room) noexcept {
    return count > room && count < room + room / 2 ? room + room / 2 : count;
}

/// Vectors as one array of numbers per axis.
template <class T, int D>
struct AxisColumns {
    std::array<StdVector<T>, D> axes;

    void reserve(std::size_t count) {
        for (auto& column : axes) column.reserve(count);
    }

    void resize(std::size_t count) {
        for (auto& column : axes) column.resize(count);
    }

    StdVector<T>& operator[](std::size_t axis) noexcept { return axes[axis]; }
    const StdVector<T>& operator[](std::size_t axis) const noexcept { return axes[axis]; }

    /// Each column from row `first` on.
    [[nodiscard]] std::array<T*, D> to_write(std::size_t first = 0) noexcept {
        std::array<T*, D> pointers{};
        for (std::size_t axis = 0; axis < D; ++axis) pointers[axis] = axes[axis].data() + first;
        return pointers;
    }

    [[nodiscard]] std::array<const T*, D> to_read(std::size_t first = 0) const noexcept {
        std::array<const T*, D> pointers{};
        for (std::size_t axis = 0; axis < D; ++axis) pointers[axis] = axes[axis].data() + first;
        return pointers;
    }
};

} // namespace TACTICA_NAMESPACE::detail
