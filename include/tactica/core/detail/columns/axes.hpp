#pragma once

// How the axes of an engine's vector are read and written. The first of these that fits is used: the user's
// VectorTraits, data members, an array's elements, getters. Anything else is a scalar, its own only axis.

#include <tactica/core/config.hpp>
#include <tactica/core/vector_traits.hpp>

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace TACTICA_NAMESPACE::detail {

template <class Reference>
inline constexpr bool is_mutable_reference =
    std::is_lvalue_reference_v<Reference> && !std::is_const_v<std::remove_reference_t<Reference>>;

template <class V>
using TraitsOf = VectorTraits<std::remove_cv_t<V>>;

template <class V>
inline constexpr std::size_t array_length = std::extent_v<V>;
template <class T, std::size_t Length>
inline constexpr std::size_t array_length<std::array<T, Length>> = Length;

template <class V>
concept HasTraits = requires { TraitsOf<V>::axes; };
template <class V>
concept LowerCaseAxes = requires(V v) { v.x + v.y; };
template <class V>
concept UpperCaseAxes = requires(V v) { v.X + v.Y; };
template <class V>
concept ArrayOfAxes = (array_length<std::remove_cv_t<V>> == 2 || array_length<std::remove_cv_t<V>> == 3) &&
                      std::is_arithmetic_v<std::remove_cvref_t<decltype(std::declval<V&>()[0])>>;
/// Bullet and Eigen.
template <class V>
concept LowerCaseGetters = requires(const V& v) { v.x() + v.y(); };
/// Jolt.
template <class V>
concept UpperCaseGetters = requires(const V& v) { v.GetX() + v.GetY(); };

template <class V>
[[nodiscard]] constexpr std::size_t count_axes() noexcept {
    if constexpr (HasTraits<V>) {
        static_assert(TraitsOf<V>::axes == 2 || TraitsOf<V>::axes == 3, "VectorTraits::axes must be 2 or 3");
        return TraitsOf<V>::axes;
    } else if constexpr (LowerCaseAxes<V> || UpperCaseAxes<V>) {
        return requires(V v) { +v.z; } || requires(V v) { +v.Z; } ? 3 : 2;
    } else if constexpr (ArrayOfAxes<V>) {
        return array_length<std::remove_cv_t<V>>;
    } else if constexpr (requires { V::IsVectorAtCompileTime; }) {
        // Eigen declares z() for every size and shape.
        constexpr int size = V::IsVectorAtCompileTime != 0 ? static_cast<int>(V::SizeAtCompileTime) : 0;
        return size == 2 ? 2 : size == 3 || size == 4 ? 3 : 1;
    } else if constexpr (LowerCaseGetters<V> || UpperCaseGetters<V>) {
        return requires(const V& v) { +v.z(); } || requires(const V& v) { +v.GetZ(); } ? 3 : 2;
    } else {
        return 1;
    }
}

/// 2 or 3 for a vector, otherwise 1.
template <class V>
inline constexpr std::size_t axis_count = detail::count_axes<V>();

/// Whether the type alone shows that the axes lie within the object. A getter's reference may lead anywhere.
template <class V>
concept PlainAxes =
    !HasTraits<V> && (axis_count<V> == 1 || LowerCaseAxes<V> || UpperCaseAxes<V> || ArrayOfAxes<V>);

template <std::size_t Axis, class V>
[[nodiscard]] constexpr auto& axis_member(V& v) noexcept {
    if constexpr (LowerCaseAxes<V>) {
        if constexpr (Axis == 0) return v.x;
        if constexpr (Axis == 1) return v.y;
        if constexpr (Axis == 2) return v.z;
    } else {
        if constexpr (Axis == 0) return v.X;
        if constexpr (Axis == 1) return v.Y;
        if constexpr (Axis == 2) return v.Z;
    }
}

template <std::size_t Axis, class V>
[[nodiscard]] constexpr decltype(auto) call_getter(V& v) {
    if constexpr (LowerCaseGetters<V>) {
        if constexpr (Axis == 0) return v.x();
        if constexpr (Axis == 1) return v.y();
        if constexpr (Axis == 2) return v.z();
    } else {
        if constexpr (Axis == 0) return v.GetX();
        if constexpr (Axis == 1) return v.GetY();
        if constexpr (Axis == 2) return v.GetZ();
    }
}

template <class V>
concept LowerCaseSetters = requires(V& v) { v.setX(detail::call_getter<0>(v)); };
template <class V>
concept UpperCaseSetters = requires(V& v) { v.SetX(detail::call_getter<0>(v)); };

template <std::size_t Axis, class V, class Number>
constexpr void call_setter(V& v, Number value) {
    if constexpr (LowerCaseSetters<V>) {
        if constexpr (Axis == 0) v.setX(value);
        if constexpr (Axis == 1) v.setY(value);
        if constexpr (Axis == 2) v.setZ(value);
    } else {
        if constexpr (Axis == 0) v.SetX(value);
        if constexpr (Axis == 1) v.SetY(value);
        if constexpr (Axis == 2) v.SetZ(value);
    }
}

/// One axis of `v`: a reference where the type gives one, and mutable only if it may be assigned to.
template <std::size_t Axis, class V>
[[nodiscard]] constexpr decltype(auto) component(V& v) {
    if constexpr (HasTraits<V>) {
        return TraitsOf<V>::get(v, Axis);
    } else if constexpr (axis_count<V> == 1) {
        return (v);
    } else if constexpr (LowerCaseAxes<V> || UpperCaseAxes<V>) {
        return detail::axis_member<Axis>(v);
    } else if constexpr (ArrayOfAxes<V>) {
        return v[Axis];
    } else if constexpr (requires { v.mF32[Axis]; }) {
        // Jolt's lanes are only read, since its setters keep the fourth equal to z.
        return std::as_const(v).mF32[Axis];
    } else if constexpr (requires { v.mF64[Axis]; }) {
        return std::as_const(v).mF64[Axis];
    } else if constexpr (!is_mutable_reference<decltype(detail::call_getter<Axis>(v))> &&
                         requires { requires is_mutable_reference<decltype(v[0])>; }) {
        return v[static_cast<int>(Axis)]; // Bullet's getters are const, and its subscript is not.
    } else {
        return detail::call_getter<Axis>(v);
    }
}

template <class V>
using ComponentOf = std::remove_cvref_t<decltype(detail::component<0>(std::declval<V&>()))>;

template <class V>
concept HasTraitsSetter =
    requires(V& v, ComponentOf<V> value) { TraitsOf<V>::set(v, std::size_t{0}, value); };

template <class V>
concept ReadInPlace = std::is_lvalue_reference_v<decltype(detail::component<0>(std::declval<const V&>()))>;
template <class V>
concept WrittenInPlace =
    !HasTraitsSetter<V> && is_mutable_reference<decltype(detail::component<0>(std::declval<V&>()))>;
template <class V>
concept Settable = WrittenInPlace<V> || HasTraitsSetter<V> ||
                   (!HasTraits<V> && !PlainAxes<V> && (LowerCaseSetters<V> || UpperCaseSetters<V>));

template <std::size_t Axis, class V>
constexpr void set_component(V& v, const ComponentOf<V>& value) {
    if constexpr (WrittenInPlace<V>)
        detail::component<Axis>(v) = value;
    else if constexpr (HasTraits<V>)
        TraitsOf<V>::set(v, Axis, value);
    else
        detail::call_setter<Axis>(v, value);
}

template <std::size_t Count, class Visit>
TACTICA_DETAIL_INLINE void for_each_axis(const Visit& visit) {
    visit(std::integral_constant<std::size_t, 0>());
    if constexpr (Count > 1) visit(std::integral_constant<std::size_t, 1>());
    if constexpr (Count > 2) visit(std::integral_constant<std::size_t, 2>());
}

} // namespace TACTICA_NAMESPACE::detail
