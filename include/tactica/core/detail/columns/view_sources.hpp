#pragma once

// The ways of reaching an engine's data. A source has `count`, `get(index)` and, if it can be written,
// `update(index, change)`, which hands `change` the element to alter.

#include <tactica/core/config.hpp>
#include <tactica/core/detail/columns/axes.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace TACTICA_NAMESPACE::detail {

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

/// Applies a callable, a data member or a member function to an item, or to what the item points to.
template <class Through, class Item, class... Arguments>
decltype(auto) apply_to(Item& item, const Through& through, Arguments&... arguments) {
    if constexpr (std::is_member_object_pointer_v<Through>) {
        if constexpr (requires { item.*through; })
            return (item.*through);
        else
            return ((*item).*through);
    } else if constexpr (std::is_member_function_pointer_v<Through>) {
        if constexpr (requires { (item.*through)(arguments...); })
            return (item.*through)(arguments...);
        else
            return ((*item).*through)(arguments...);
    } else {
        return through(item, arguments...);
    }
}

/// Elements side by side in memory, each seen through a member pointer or a callable.
template <class Item, class Projection>
struct ArraySource {
    Item* items;
    std::size_t count;
    Projection projection;

    using Projected = decltype(detail::apply_to(std::declval<Item&>(), std::declval<const Projection&>()));
    static constexpr bool is_writable = is_mutable_reference<Projected>;

    [[nodiscard]] Projected get(std::size_t index) const {
        return detail::apply_to(items[index], projection);
    }
    void update(std::size_t index, const auto& change) const { change(get(index)); }
};

/// Elements side by side in memory, each with a getter and a setter.
template <class Item, class Get, class Set>
struct AccessorSource {
    static constexpr bool is_writable = true;

    Item* items;
    std::size_t count;
    Get getter;
    Set setter;

    [[nodiscard]] decltype(auto) get(std::size_t index) const {
        return detail::apply_to(items[index], getter);
    }

    void update(std::size_t index, const auto& change) const {
        auto value = get(index);
        change(value);
        detail::apply_to(items[index], setter, value);
    }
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
    static_assert(axis_count<ElementOf<Source>> == 3,
                  "on_xz and on_xy take a view of 3D vectors; for an unknown type, specialise VectorTraits");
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
            detail::set_component<0>(value, flat.x);
            detail::set_component<SecondAxis>(value, flat.y);
        });
    }

    [[nodiscard]] static Flat flatten(const auto& value) {
        return {detail::component<0>(value), detail::component<SecondAxis>(value)};
    }
};

/// The source of the engine's own elements, before any axis is dropped.
template <class Source>
[[nodiscard]] const Source& whole_of(const Source& source) noexcept {
    return source; // NOLINT(bugprone-return-const-ref-from-parameter): used within the caller's expression
}

template <class Source, std::size_t SecondAxis>
[[nodiscard]] const Source& whole_of(const GroundSource<Source, SecondAxis>& ground) noexcept {
    return ground.source;
}

template <class Source>
using WholeElementOf = ElementOf<std::remove_cvref_t<decltype(detail::whole_of(std::declval<Source&>()))>>;

} // namespace TACTICA_NAMESPACE::detail
