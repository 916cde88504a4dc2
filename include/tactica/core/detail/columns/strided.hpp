#pragma once

// The usual view is of numbers at a fixed distance from each other: a member of each struct in an array, or
// an array itself. Such a view is copied by functions that know nothing of the engine's types, so that the
// compiled library can hold them, optimised. Only the bytes of the viewed numbers are touched, so another
// thread may be at work on the rest of each struct.

#include <tactica/core/config.hpp>
#include <tactica/core/detail/columns/view_sources.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace TACTICA_NAMESPACE::detail {

/// The start of an array for each axis, of which a scalar has one.
using AxisPointers = std::array<void*, 3>;

/// Where the first element's axes lie, and the bytes from one element to the next.
struct Strided {
    AxisPointers first{};
    std::size_t stride = 0;
};

template <class Element>
[[nodiscard]] Strided strided_from(const Element& first, std::size_t stride) noexcept {
    Strided layout{.stride = stride};
    detail::for_each_axis<axis_count<Element>>([&](auto axis) {
        layout.first[axis] = const_cast<void*>(static_cast<const void*>(&detail::component<axis()>(first)));
    });
    return layout;
}

/// Whether the source's vectors hold their own numbers, and are not handles to numbers that lie elsewhere.
template <class Source>
[[nodiscard]] bool holds_own_axes(const Source& source) noexcept {
    if (source.count == 0) return true;
    const auto& element = source.get(0);
    const Strided layout = detail::strided_from(element, 0);
    const auto start = reinterpret_cast<std::uintptr_t>(std::addressof(element));
    for (std::size_t axis = 0; axis < axis_count<ElementOf<Source>>; ++axis) {
        if (reinterpret_cast<std::uintptr_t>(layout.first[axis]) - start >= sizeof element) return false;
    }
    return true;
}

// Each source whose elements are strided has an overload.

template <class Item>
    requires(!std::is_volatile_v<Item>)
[[nodiscard]] Strided strided_of(const ArraySource<Item, WholeItem>& source) noexcept {
    return source.count > 0 ? detail::strided_from(source.get(0), sizeof(Item)) : Strided{};
}

template <class Item, class Member, class Owner>
    requires(std::is_base_of_v<Owner, Item> && std::is_object_v<Member> && !std::is_volatile_v<Member> &&
             !std::is_volatile_v<Item>)
[[nodiscard]] Strided strided_of(const ArraySource<Item, Member Owner::*>& source) noexcept {
    return source.count > 0 ? detail::strided_from(source.get(0), sizeof(Item)) : Strided{};
}

template <class Number, std::size_t Count>
    requires(!std::is_volatile_v<Number>)
[[nodiscard]] Strided strided_of(const AxisArraysSource<Number, Count>& source) noexcept {
    using Plain = std::remove_const_t<Number>;
    return {{const_cast<Plain*>(source.xs), const_cast<Plain*>(source.ys), const_cast<Plain*>(source.zs)},
            sizeof(Number)};
}

template <class Source, std::size_t SecondAxis>
    requires requires(const Source& inner) { detail::strided_of(inner); }
[[nodiscard]] Strided strided_of(const GroundSource<Source, SecondAxis>& source) noexcept {
    const Strided whole = detail::strided_of(source.source);
    return {{whole.first[0], whole.first[SecondAxis]}, whole.stride};
}

template <std::size_t Bytes>
using UnsignedOf =
    std::conditional_t<Bytes == 1, std::uint8_t,
                       std::conditional_t<Bytes == 2, std::uint16_t,
                                          std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

template <class T>
concept PlainNumber = (std::is_arithmetic_v<T> || std::is_enum_v<T>) && sizeof(T) <= 8;

/// Whole numbers of one size convert by copying their bits. Only a bool holds a bool's.
template <class A, class B>
concept SameBits = !std::is_floating_point_v<A> && !std::is_floating_point_v<B> && sizeof(A) == sizeof(B) &&
                   std::is_same_v<A, bool> == std::is_same_v<B, bool>;

/// The type under which a `T` is copied to or from an `Other`, so that a few copies serve many types.
template <class T, class Other>
using CopiedAs = std::conditional_t<SameBits<T, Other>, UnsignedOf<sizeof(T)>, T>;

/// Copies between elements [first, first + count) of the engine's `Stored` numbers and the start of a column
/// of the library's `Number` for each axis.
template <class Stored, class Number, std::size_t Axes>
struct StridedCopy {
    /// `source` is a Strided.
    static void read(const void* source, std::size_t first, std::size_t count, const AxisPointers& columns);
    static void write(const void* source, std::size_t first, std::size_t count, const AxisPointers& columns);
    /// `source` is one element, which stands for all.
    static void repeat(const void* source, std::size_t first, std::size_t count, const AxisPointers& columns);
};

// The copies that the compiled library holds. A game's own files make any other.
// clang-format off
#define TACTICA_DETAIL_FOR_USUAL_COPIES(APPLY)                                                               \
    APPLY(float, float, 1) APPLY(float, float, 2) APPLY(float, float, 3)                                     \
    APPLY(double, float, 1) APPLY(double, float, 2) APPLY(double, float, 3)                                  \
    APPLY(double, double, 1) APPLY(double, double, 2) APPLY(double, double, 3)                               \
    APPLY(std::uint8_t, std::uint8_t, 1) APPLY(std::uint32_t, std::uint32_t, 1)                              \
    APPLY(std::uint64_t, std::uint64_t, 1) APPLY(std::uint8_t, std::uint32_t, 1)                             \
    APPLY(std::uint16_t, std::uint32_t, 1) APPLY(std::int32_t, float, 1)                                     \
    APPLY(std::int32_t, std::uint64_t, 1) APPLY(std::uint32_t, std::uint64_t, 1)
// clang-format on

#ifdef TACTICA_COMPILED
#define TACTICA_DETAIL_DECLARE_COPY(...) extern template struct StridedCopy<__VA_ARGS__>;
TACTICA_DETAIL_FOR_USUAL_COPIES(TACTICA_DETAIL_DECLARE_COPY)
#undef TACTICA_DETAIL_DECLARE_COPY
#endif

} // namespace TACTICA_NAMESPACE::detail
