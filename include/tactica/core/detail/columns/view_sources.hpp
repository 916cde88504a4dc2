#pragma once

// The ways of reaching an engine's data. A source has `count`, `get(index)` and, if it can be written,
// `update(index, change)`, which hands `change` the element to alter.

#include <tactica/core/config.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace TACTICA_NAMESPACE::detail {

template <class V>
concept LowerCaseAxes = requires(V v) { v.x + v.y; };
template <class V>
concept UpperCaseAxes = requires(V v) { v.X + v.Y; };
template <class V>
concept HasThirdAxis = requires(V v) { +v.z; } || requires(V v) { +v.Z; };

/// 2 or 3 for anything with members x, y, z or X, Y, Z; otherwise 1.
template <class V>
inline constexpr std::size_t axis_count =
    LowerCaseAxes<V> || UpperCaseAxes<V> ? (HasThirdAxis<V> ? 3 : 2) : 1;

template <std::size_t Axis, class V>
[[nodiscard]] constexpr auto& component(V& v) noexcept {
    if constexpr (LowerCaseAxes<V>) {
        if constexpr (Axis == 0)
            return v.x;
        else if constexpr (Axis == 1)
            return v.y;
        else
            return v.z;
    } else if constexpr (UpperCaseAxes<V>) {
        if constexpr (Axis == 0)
            return v.X;
        else if constexpr (Axis == 1)
            return v.Y;
        else
            return v.Z;
    } else {
        return v;
    }
}

template <class V>
using ComponentOf = std::remove_cvref_t<decltype(detail::component<0>(std::declval<V&>()))>;

template <std::size_t Count, class Visit>
TACTICA_DETAIL_INLINE void for_each_axis(const Visit& visit) {
    visit(std::integral_constant<std::size_t, 0>());
    if constexpr (Count > 1) visit(std::integral_constant<std::size_t, 1>());
    if constexpr (Count > 2) visit(std::integral_constant<std::size_t, 2>());
}

template <class T>
struct Axes2 {
    T x, y;
};

template <class T>
struct Axes3 {
    T x, y, z;
};

template <class Source>
using ElementOf = std::remove_cvref_t<decltype(std::declval<const Source&>().get(0))>;

template <class Source>
concept ViewSource = requires(const Source& source) {
    { Source::is_writable } -> std::convertible_to<bool>;
    source.get(source.count);
};

template <class Reference>
inline constexpr bool is_mutable_reference =
    std::is_lvalue_reference_v<Reference> && !std::is_const_v<std::remove_reference_t<Reference>>;

/// Elements side by side in memory, each seen through a member pointer or a callable.
template <class Item, class Projection>
struct ArraySource {
    Item* items;
    std::size_t count;
    Projection projection;

    [[nodiscard]] static decltype(auto) project(Item& item, const Projection& through) {
        if constexpr (!std::is_member_object_pointer_v<Projection>)
            return through(item);
        else if constexpr (requires { item.*through; })
            return (item.*through);
        else
            return ((*item).*through);
    }

    using Projected = decltype(project(std::declval<Item&>(), std::declval<const Projection&>()));
    static constexpr bool is_writable = is_mutable_reference<Projected>;

    [[nodiscard]] Projected get(std::size_t index) const { return project(items[index], projection); }
    void update(std::size_t index, const auto& change) const { change(get(index)); }
};

struct WholeItem {
    template <class Item>
    Item& operator()(Item& item) const noexcept {
        return item; // NOLINT(bugprone-return-const-ref-from-parameter): an array's element
    }
};

/// One array for each axis.
template <class Number, std::size_t Count>
struct AxisArraysSource {
    static constexpr bool is_writable = !std::is_const_v<Number>;
    using Plain = std::remove_const_t<Number>;

    Number* xs;
    Number* ys;
    Number* zs;
    std::size_t count;
    bool is_ragged;

    [[nodiscard]] auto get(std::size_t index) const {
        if constexpr (Count == 2)
            return Axes2<Plain>{xs[index], ys[index]};
        else
            return Axes3<Plain>{xs[index], ys[index], zs[index]};
    }

    void update(std::size_t index, const auto& change) const {
        auto value = get(index);
        change(value);
        xs[index] = value.x;
        ys[index] = value.y;
        if constexpr (Count == 3) zs[index] = value.z;
    }
};

struct NoSetter {};

template <class Get, class Set>
struct CallableSource {
    static constexpr bool has_setter = !std::is_same_v<Set, NoSetter>;
    static constexpr bool is_writable =
        has_setter || is_mutable_reference<std::invoke_result_t<const Get&, std::size_t>>;

    std::size_t count;
    Get getter;
    Set setter;

    [[nodiscard]] decltype(auto) get(std::size_t index) const { return getter(index); }

    void update(std::size_t index, const auto& change) const {
        if constexpr (has_setter) {
            auto value = getter(index);
            change(value);
            setter(index, value);
        } else {
            change(getter(index));
        }
    }
};

template <class Source>
[[nodiscard]] bool has_ragged_axes([[maybe_unused]] const Source& source) noexcept {
    if constexpr (requires { source.is_ragged; })
        return source.is_ragged;
    else
        return false;
}

/// The first axis of a 3D source and one other; the remaining axis is never changed.
template <ViewSource Source, std::size_t SecondAxis>
struct GroundSource {
    static_assert(axis_count<ElementOf<Source>> == 3, "on_xz and on_xy take a view of 3D vectors");
    static constexpr bool is_writable = Source::is_writable;
    using Flat = Axes2<ComponentOf<ElementOf<Source>>>;

    Source source;
    std::size_t count = source.count;
    bool is_ragged = detail::has_ragged_axes(source);

    [[nodiscard]] Flat get(std::size_t index) const { return flatten(source.get(index)); }

    void update(std::size_t index, const auto& change) const {
        source.update(index, [&](auto& value) {
            Flat flat = flatten(value);
            change(flat);
            detail::component<0>(value) = flat.x;
            detail::component<SecondAxis>(value) = flat.y;
        });
    }

    [[nodiscard]] static Flat flatten(const auto& value) {
        return {detail::component<0>(value), detail::component<SecondAxis>(value)};
    }
};

} // namespace TACTICA_NAMESPACE::detail
