#pragma once

// Moves floats between an array of structs and one array per axis, several entities at a time. Only the bytes
// of the viewed numbers are touched, so another thread may be at work on the rest of each struct.

#include <tactica/core/detail/columns/view_sources.hpp>
#include <tactica/core/detail/simd/quads.hpp>

#include <array>
#include <cstddef>
#include <type_traits>

#if !defined(TACTICA_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64)) && !defined(__wasm__) &&             \
    !defined(_M_ARM64EC)
#define TACTICA_DETAIL_TRANSPOSES
#include <emmintrin.h>
#endif

namespace TACTICA_NAMESPACE::detail {

/// Whether `Source` keeps floats in an array, apart from each other, and a view of `Value` wants floats.
template <class Source, class Value>
inline constexpr bool is_transposable = false;

#ifdef TACTICA_DETAIL_TRANSPOSES

template <class Item, class Projection, class Value>
inline constexpr bool is_transposable<ArraySource<Item, Projection>, Value> =
    std::is_lvalue_reference_v<typename ArraySource<Item, Projection>::Projected> &&
    (std::is_member_object_pointer_v<Projection> || std::is_same_v<Projection, WholeItem>) &&
    std::conjunction_v<std::is_same<ComponentOf<ElementOf<ArraySource<Item, Projection>>>, float>,
                       std::is_same<ComponentOf<Value>, float>> &&
    !std::is_same_v<std::remove_const_t<Item>, float>;

/// Compilers work this out from the type.
template <std::size_t Axis, class Element>
[[nodiscard]] TACTICA_DETAIL_INLINE bool precedes_next_axis(const Element& element) noexcept {
    return &detail::component<Axis>(element) + 1 == &detail::component<Axis + 1>(element);
}

template <class Element>
[[nodiscard]] TACTICA_DETAIL_INLINE bool has_adjacent_axes(const Element& element) noexcept {
    if constexpr (axis_count<Element> == 1) {
        return true;
    } else if constexpr (axis_count<Element> == 2) {
        return detail::precedes_next_axis<0>(element);
    } else {
        return detail::precedes_next_axis<0>(element) && detail::precedes_next_axis<1>(element);
    }
}

template <class Source, std::size_t Axes>
TACTICA_DETAIL_INLINE void read_four(const Source& source, std::size_t first, std::size_t i,
                                     const std::array<float*, Axes>& to) noexcept {
    if constexpr (Axes > 1) {
        const auto pair = [&](std::size_t k) {
            return reinterpret_cast<const __m64*>(&detail::component<0>(source.get(first + i + k)));
        };
        const __m128 early = _mm_loadh_pi(_mm_loadl_pi(_mm_setzero_ps(), pair(0)), pair(1));
        const __m128 late = _mm_loadh_pi(_mm_loadl_pi(_mm_setzero_ps(), pair(2)), pair(3));
        _mm_storeu_ps(to[0] + i, _mm_shuffle_ps(early, late, 0x88));
        _mm_storeu_ps(to[1] + i, _mm_shuffle_ps(early, late, 0xdd));
    }
    if constexpr (Axes != 2) {
        const auto last = [&](std::size_t k) {
            return detail::component<Axes - 1>(source.get(first + i + k));
        };
        _mm_storeu_ps(to[Axes - 1] + i, _mm_setr_ps(last(0), last(1), last(2), last(3)));
    }
}

template <class Source, std::size_t Axes>
TACTICA_DETAIL_INLINE void read_eight(const Source& source, std::size_t first, std::size_t i,
                                      const std::array<float*, Axes>& to) noexcept {
#ifdef __AVX2__
    if constexpr (Axes == 3) {
        const auto row = [&](std::size_t k) {
            return _mm_maskload_ps(&detail::component<0>(source.get(first + i + k)),
                                   _mm_setr_epi32(-1, -1, -1, 0));
        };
        const auto rows = [&](std::size_t k) { return Lanes<float>(_mm256_set_m128(row(k + 4), row(k))); };
        const auto axes = detail::transposed(std::array{rows(0), rows(1), rows(2), rows(3)});
        detail::store(to[0] + i, axes[0]);
        detail::store(to[1] + i, axes[1]);
        detail::store(to[2] + i, axes[2]);
        return;
    }
#endif
    detail::read_four(source, first, i, to);
    detail::read_four(source, first, i + 4, to);
}

template <class Source, std::size_t Axes>
TACTICA_DETAIL_INLINE void write_four(const Source& source, std::size_t first, std::size_t i,
                                      const std::array<const float*, Axes>& from) noexcept {
    const auto write_two = [&](std::size_t k, [[maybe_unused]] __m128 pairs) {
        auto& early = source.get(first + k);
        auto& late = source.get(first + k + 1);
        if constexpr (Axes > 1) _mm_storel_pi(reinterpret_cast<__m64*>(&detail::component<0>(early)), pairs);
        if constexpr (Axes != 2) detail::component<Axes - 1>(early) = from[Axes - 1][k];
        if constexpr (Axes > 1) _mm_storeh_pi(reinterpret_cast<__m64*>(&detail::component<0>(late)), pairs);
        if constexpr (Axes != 2) detail::component<Axes - 1>(late) = from[Axes - 1][k + 1];
    };
    const __m128 xs = _mm_loadu_ps(from[0] + i);
    const __m128 ys = _mm_loadu_ps(from[Axes > 1 ? 1 : 0] + i);
    write_two(i, _mm_unpacklo_ps(xs, ys));
    write_two(i + 2, _mm_unpackhi_ps(xs, ys));
}

#endif

template <class Value, class Source>
[[nodiscard]] bool is_packed([[maybe_unused]] const Source& source) noexcept {
#ifdef TACTICA_DETAIL_TRANSPOSES
    if constexpr (is_transposable<Source, Value>)
        return source.count > 0 && detail::has_adjacent_axes(source.get(0));
#endif
    return false;
}

/// Copies as many of `count` elements as suit whole registers, and returns how many that is.
template <class Value, class Source, class ColumnList>
[[nodiscard]] TACTICA_DETAIL_INLINE std::size_t
read_transposed([[maybe_unused]] const Source& source, [[maybe_unused]] std::size_t first,
                [[maybe_unused]] std::size_t count, [[maybe_unused]] const ColumnList& to) noexcept {
    std::size_t done = 0;
#ifdef TACTICA_DETAIL_TRANSPOSES
    if constexpr (is_transposable<Source, Value>) {
        if (count < 8 || !detail::has_adjacent_axes(source.get(first))) return 0;
        for (; done < count / 8 * 8; done += 8) detail::read_eight(source, first, done, to);
    }
#endif
    return done;
}

/// The same in the other direction.
template <class Value, class Source, class ColumnList>
[[nodiscard]] TACTICA_DETAIL_INLINE std::size_t
write_transposed([[maybe_unused]] const Source& source, [[maybe_unused]] std::size_t first,
                 [[maybe_unused]] std::size_t count, [[maybe_unused]] const ColumnList& from) noexcept {
    std::size_t done = 0;
#ifdef TACTICA_DETAIL_TRANSPOSES
    if constexpr (is_transposable<Source, Value>) {
        if (count < 8 || !detail::has_adjacent_axes(source.get(first))) return 0;
        for (; done < count / 8 * 8; done += 8) {
            detail::write_four(source, first, done, from);
            detail::write_four(source, first, done + 4, from);
        }
    }
#endif
    return done;
}

} // namespace TACTICA_NAMESPACE::detail
