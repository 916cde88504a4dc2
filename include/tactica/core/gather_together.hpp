#pragma once

// A 3D vector and a scalar that lie side by side in a struct, such as a velocity and a speed, fill one
// register. Copying them together takes a third of the loads or stores.

#include <tactica/core/gather.hpp>
#include <tactica/core/transpose.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

namespace TACTICA_NAMESPACE::detail {

#ifdef TACTICA_DETAIL_TRANSPOSES

/// Runs of four floats, `stride` bytes apart, and the array that each of the four is copied to or from.
template <class Number>
struct Rows {
    /// Null if the views do not adjoin.
    const char* first = nullptr;
    std::size_t stride = 0;
    std::array<Number*, 4> columns{};
};

template <class Number>
[[nodiscard]] Rows<Number> rows_of(const Layout& vector, const Layout& scalar,
                                   const std::array<Number*, 3>& axes, Number* column) noexcept {
    if (!vector.is_packed || !scalar.is_packed || vector.stride != scalar.stride) return {};
    const auto* const x = static_cast<const char*>(vector.first);
    const auto* const other = static_cast<const char*>(scalar.first);
    if (x + 3 * sizeof(float) == other) return {x, vector.stride, {axes[0], axes[1], axes[2], column}};
    if (other + sizeof(float) == x) return {other, vector.stride, {column, axes[0], axes[1], axes[2]}};
    return {};
}

/// `count` is a multiple of 8.
inline void read_rows(const Rows<float>& rows, std::size_t first, std::size_t count) noexcept {
    const auto [xs, ys, zs, ws] = rows.columns;
    const std::size_t stride = rows.stride;
    const char* const start = rows.first + first * stride;
    const auto row = [&](std::size_t i) {
        return _mm_loadu_ps(reinterpret_cast<const float*>(start + i * stride));
    };
#ifdef __AVX2__
    for (std::size_t i = 0; i < count; i += 8) {
        const __m256 a = _mm256_set_m128(row(i + 4), row(i));
        const __m256 b = _mm256_set_m128(row(i + 5), row(i + 1));
        const __m256 c = _mm256_set_m128(row(i + 6), row(i + 2));
        const __m256 d = _mm256_set_m128(row(i + 7), row(i + 3));
        _mm256_storeu_ps(xs + i, _mm256_shuffle_ps(_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d), 0x44));
        _mm256_storeu_ps(ys + i, _mm256_shuffle_ps(_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d), 0xee));
        _mm256_storeu_ps(zs + i, _mm256_shuffle_ps(_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d), 0x44));
        _mm256_storeu_ps(ws + i, _mm256_shuffle_ps(_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d), 0xee));
    }
#else
    for (std::size_t i = 0; i < count; i += 4) {
        __m128 a = row(i);
        __m128 b = row(i + 1);
        __m128 c = row(i + 2);
        __m128 d = row(i + 3);
        _MM_TRANSPOSE4_PS(a, b, c, d);
        _mm_storeu_ps(xs + i, a);
        _mm_storeu_ps(ys + i, b);
        _mm_storeu_ps(zs + i, c);
        _mm_storeu_ps(ws + i, d);
    }
#endif
}

/// The rows come from views that can be written. `count` is a multiple of 4.
inline void write_rows(const Rows<const float>& rows, std::size_t first, std::size_t count) noexcept {
    const auto [xs, ys, zs, ws] = rows.columns;
    const std::size_t stride = rows.stride;
    char* const start = const_cast<char*>(rows.first) + first * stride;
    const auto row = [&](std::size_t i) { return reinterpret_cast<float*>(start + i * stride); };
    for (std::size_t i = 0; i < count; i += 4) {
        __m128 a = _mm_loadu_ps(xs + i);
        __m128 b = _mm_loadu_ps(ys + i);
        __m128 c = _mm_loadu_ps(zs + i);
        __m128 d = _mm_loadu_ps(ws + i);
        _MM_TRANSPOSE4_PS(a, b, c, d);
        _mm_storeu_ps(row(i), a);
        _mm_storeu_ps(row(i + 1), b);
        _mm_storeu_ps(row(i + 2), c);
        _mm_storeu_ps(row(i + 3), d);
    }
}

#endif

/// Gathers from both views if they adjoin and `count` fills whole registers, and says whether it did.
template <class Vec, class Number>
[[nodiscard]] bool gather_together([[maybe_unused]] const View<const Vec>& vectors,
                                   [[maybe_unused]] const View<const Number>& scalars,
                                   [[maybe_unused]] std::size_t first, [[maybe_unused]] std::size_t count,
                                   [[maybe_unused]] const Columns<Vec>& axes,
                                   [[maybe_unused]] Number* column) noexcept {
#ifdef TACTICA_DETAIL_TRANSPOSES
    if constexpr (axis_count<Vec> == 3 && std::is_same_v<Number, float>) {
        const auto rows =
            detail::rows_of(ViewAccess::layout(vectors), ViewAccess::layout(scalars), axes, column);
        const bool suits = rows.first != nullptr && count % 8 == 0;
        TACTICA_ASSERT(!suits || first + count <= (std::min)(vectors.size(), scalars.size()));
        if (suits) detail::read_rows(rows, first, count);
        return suits;
    }
#endif
    return false;
}

/// The same in the other direction.
template <class Vec, class Number>
[[nodiscard]] bool scatter_together([[maybe_unused]] const View<Vec>& vectors,
                                    [[maybe_unused]] const View<Number>& scalars,
                                    [[maybe_unused]] std::size_t first, [[maybe_unused]] std::size_t count,
                                    [[maybe_unused]] const ConstColumns<Vec>& axes,
                                    [[maybe_unused]] const Number* column) noexcept {
#ifdef TACTICA_DETAIL_TRANSPOSES
    if constexpr (axis_count<Vec> == 3 && std::is_same_v<Number, float>) {
        const auto rows =
            detail::rows_of(ViewAccess::layout(vectors), ViewAccess::layout(scalars), axes, column);
        const bool suits = rows.first != nullptr && count % 4 == 0;
        TACTICA_ASSERT(!suits || first + count <= (std::min)(vectors.size(), scalars.size()));
        if (suits) detail::write_rows(rows, first, count);
        return suits;
    }
#endif
    return false;
}

} // namespace TACTICA_NAMESPACE::detail
