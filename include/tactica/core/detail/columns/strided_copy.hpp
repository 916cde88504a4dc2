#pragma once

// The copies that strided.hpp declares. Vectors of floats whose axes adjoin go through registers, several at
// a time; everything else is copied number by number.

#include <tactica/core/detail/columns/strided.hpp>
#include <tactica/core/detail/simd/lanes.hpp>

#include <array>
#include <cstddef>
#include <cstring>
#include <type_traits>

#define TACTICA_DETAIL_KERNELS "tactica/core/detail/columns/packed.inl"
#include <tactica/core/detail/simd/each_set.inl>

namespace TACTICA_NAMESPACE::detail {

/// Copies rows [begin, end), where a row is a fixed number of bytes in each array.
template <class From, class To>
TACTICA_DETAIL_INLINE void convert(const std::byte* from, std::size_t from_stride, std::byte* to,
                                   std::size_t to_stride, std::size_t begin, std::size_t end) noexcept {
    TACTICA_DETAIL_UNROLL
    for (std::size_t row = begin; row < end; ++row) {
        From number{};
        std::memcpy(&number, from + row * from_stride, sizeof number);
        const auto converted = static_cast<To>(number);
        std::memcpy(to + row * to_stride, &converted, sizeof converted);
    }
}

/// Writes several numbers at a time, since lockstep may have turned the vectoriser off.
template <class Number>
void fill_column(void* column, std::size_t count, Number value) noexcept {
    std::array<Number, 32 / sizeof(Number)> several{};
    several.fill(value);
    auto* to = static_cast<std::byte*>(column);
    for (; count >= several.size(); count -= several.size(), to += sizeof several) {
        std::memcpy(to, several.data(), sizeof several);
    }
    for (; count > 0; --count, to += sizeof value) std::memcpy(to, &value, sizeof value);
}

template <std::size_t Axes>
[[nodiscard]] bool has_packed_floats(const Strided& layout) noexcept {
    const auto follows = [&](std::size_t axis) {
        return layout.first[axis] == static_cast<const float*>(layout.first[axis - 1]) + 1;
    };
    return follows(1) && (Axes == 2 || follows(2));
}

template <class Stored, class Number, std::size_t Axes>
void StridedCopy<Stored, Number, Axes>::read(const void* source, std::size_t first, std::size_t count,
                                             const AxisPointers& columns) {
    const Strided layout = *static_cast<const Strided*>(source);
    const auto start = [&](std::size_t axis) {
        return static_cast<const std::byte*>(layout.first[axis]) + first * layout.stride;
    };
    std::size_t done = 0;
    if constexpr (std::is_same_v<Stored, float> && std::is_same_v<Number, float> && Axes > 1) {
        if (count >= 4 && detail::has_packed_floats<Axes>(layout)) {
            done = TACTICA_DETAIL_DISPATCH(read_packed<Axes>)(start(0), layout.stride, count, columns);
        }
    }
    for (std::size_t axis = 0; axis < Axes; ++axis) {
        auto* const column = static_cast<std::byte*>(columns[axis]);
        detail::convert<Stored, Number>(start(axis), layout.stride, column, sizeof(Number), done, count);
    }
}

template <class Stored, class Number, std::size_t Axes>
void StridedCopy<Stored, Number, Axes>::write(const void* source, std::size_t first, std::size_t count,
                                              const AxisPointers& columns) {
    const Strided layout = *static_cast<const Strided*>(source);
    const auto start = [&](std::size_t axis) {
        return static_cast<std::byte*>(layout.first[axis]) + first * layout.stride;
    };
    std::size_t done = 0;
    if constexpr (std::is_same_v<Stored, float> && std::is_same_v<Number, float> && Axes > 1) {
        if (count >= 4 && detail::has_packed_floats<Axes>(layout)) {
            done = detail::write_packed<Axes>(start(0), layout.stride, count, columns);
        }
    }
    for (std::size_t axis = 0; axis < Axes; ++axis) {
        const auto* const column = static_cast<const std::byte*>(columns[axis]);
        detail::convert<Number, Stored>(column, sizeof(Number), start(axis), layout.stride, done, count);
    }
}

template <class Stored, class Number, std::size_t Axes>
void StridedCopy<Stored, Number, Axes>::repeat(const void* source, std::size_t /*first*/, std::size_t count,
                                               const AxisPointers& columns) {
    for (std::size_t axis = 0; axis < Axes; ++axis) {
        Stored stored{};
        std::memcpy(&stored, static_cast<const std::byte*>(source) + axis * sizeof stored, sizeof stored);
        detail::fill_column(columns[axis], count, static_cast<Number>(stored));
    }
}

} // namespace TACTICA_NAMESPACE::detail
