#pragma once

// Each saved struct lists its fields once, in a specialisation of `Fields`. Writing and reading, as bytes or
// as JSON, all walk that list, so its names and order are part of the formats:
//
//     template <>
//     struct Fields<Tower> {
//         static void list(auto& tower, auto& visit, std::uint32_t version) {
//             visit("position", tower.position);
//             if (version < 3) visit("colour", retired<4>);    // dropped by version 3
//             if (version >= 2) visit("range", tower.range);   // added by version 2; else it keeps its
//             default
//         }
//     };
//
// `version` is that of the file, so formats that share a struct raise theirs together. A list that has never
// changed leaves the parameter out.

#include <tactica/core/memory.hpp>
#include <tactica/core/random.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace TACTICA_NAMESPACE::detail {

template <class T>
struct Fields;

/// Calls `visit(name, field)` for each field that `version` of the format holds.
template <class T, class Visit>
void list_fields(T& value, Visit&& visit, std::uint32_t version) {
    using List = Fields<std::remove_const_t<T>>;
    if constexpr (requires { List::list(value, visit, version); }) {
        List::list(value, visit, version);
    } else {
        List::list(value, visit);
    }
}

/// For fields that are only ever saved as bytes, and so need no names.
void visit_each(auto& visit, auto&... fields) {
    (visit("", fields), ...);
}

/// For a list that saves a value in another form than it is kept in: `is_loading<decltype(tower)>`.
template <class Reference>
inline constexpr bool is_loading = !std::is_const_v<std::remove_reference_t<Reference>>;

/// Stands for `Size` bytes that an earlier version wrote and this release has no use for.
template <std::size_t Size>
struct Retired {};
template <std::size_t Size>
inline constexpr Retired<Size> retired{};

template <class T>
inline constexpr std::size_t retired_size = 0;
template <std::size_t Size>
inline constexpr std::size_t retired_size<Retired<Size>> = Size;

template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<StdVector<T>> = true;
template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T, std::size_t Size>
struct Fields<std::array<T, Size>> {
    static void list(auto& items, auto& visit) {
        for (auto& item : items) visit("item", item);
    }
};

template <>
struct Fields<Random::State> {
    static void list(auto& random, auto& visit) {
        visit("position", random.position);
        visit("increment", random.increment);
    }
};

} // namespace TACTICA_NAMESPACE::detail
