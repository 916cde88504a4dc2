#pragma once

#include <tactica/core/memory.hpp>

#include <array>
#include <cstddef>

namespace TACTICA_NAMESPACE::detail {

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

    [[nodiscard]] std::array<T*, D> to_write() noexcept {
        std::array<T*, D> pointers{};
        for (std::size_t axis = 0; axis < D; ++axis) pointers[axis] = axes[axis].data();
        return pointers;
    }

    [[nodiscard]] std::array<const T*, D> to_read() const noexcept {
        std::array<const T*, D> pointers{};
        for (std::size_t axis = 0; axis < D; ++axis) pointers[axis] = axes[axis].data();
        return pointers;
    }
};

} // namespace TACTICA_NAMESPACE::detail
