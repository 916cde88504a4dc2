#pragma once

// A 3D vector and a scalar that lie side by side in a struct, such as a velocity and a speed, fill one
// register. Copying them together takes a third of the loads or stores.

#include <tactica/core/gather.hpp>
#include <tactica/core/quads.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

namespace TACTICA_NAMESPACE::detail {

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

/// `count` is a multiple of `most_lanes`.
template <class L>
void read_rows(const Rows<float>& rows, std::size_t first, std::size_t count) noexcept {
    const auto [xs, ys, zs, ws] = rows.columns;
    const std::size_t stride = rows.stride;
    const char* const start = rows.first + first * stride;
    for (std::size_t i = 0; i < count; i += lane_count<L>) {
        const auto values = detail::load_quads<L>(
            [&](std::size_t lane) { return reinterpret_cast<const float*>(start + (i + lane) * stride); });
        detail::store(xs + i, values[0]);
        detail::store(ys + i, values[1]);
        detail::store(zs + i, values[2]);
        detail::store(ws + i, values[3]);
    }
}

/// The same in the other direction. The rows come from views that can be written.
template <class L>
void write_rows(const Rows<const float>& rows, std::size_t first, std::size_t count) noexcept {
    const auto [xs, ys, zs, ws] = rows.columns;
    const std::size_t stride = rows.stride;
    char* const start = const_cast<char*>(rows.first) + first * stride;
    for (std::size_t i = 0; i < count; i += lane_count<L>) {
        detail::store_quads<L>(
            [&](std::size_t lane) { return reinterpret_cast<float*>(start + (i + lane) * stride); },
            {detail::load<L>(xs + i), detail::load<L>(ys + i), detail::load<L>(zs + i),
             detail::load<L>(ws + i)});
    }
}

/// Gathers from both views if they adjoin and `count` fills whole registers, and says whether it did.
template <class Vec, class Number>
[[nodiscard]] bool gather_together([[maybe_unused]] const View<const Vec>& vectors,
                                   [[maybe_unused]] const View<const Number>& scalars,
                                   [[maybe_unused]] std::size_t first, [[maybe_unused]] std::size_t count,
                                   [[maybe_unused]] const Columns<Vec>& axes,
                                   [[maybe_unused]] Number* column) noexcept {
    if constexpr (axis_count<Vec> == 3 && std::is_same_v<Number, float>) {
        const auto rows =
            detail::rows_of(ViewAccess::layout(vectors), ViewAccess::layout(scalars), axes, column);
        const bool suits = rows.first != nullptr && count % most_lanes == 0;
        TACTICA_ASSERT(!suits || first + count <= (std::min)(vectors.size(), scalars.size()));
        if (suits) detail::read_rows<Lanes<float>>(rows, first, count);
        return suits;
    } else {
        return false;
    }
}

/// The same in the other direction.
template <class Vec, class Number>
[[nodiscard]] bool scatter_together([[maybe_unused]] const View<Vec>& vectors,
                                    [[maybe_unused]] const View<Number>& scalars,
                                    [[maybe_unused]] std::size_t first, [[maybe_unused]] std::size_t count,
                                    [[maybe_unused]] const ConstColumns<Vec>& axes,
                                    [[maybe_unused]] const Number* column) noexcept {
    if constexpr (axis_count<Vec> == 3 && std::is_same_v<Number, float>) {
        const auto rows =
            detail::rows_of(ViewAccess::layout(vectors), ViewAccess::layout(scalars), axes, column);
        const bool suits = rows.first != nullptr && count % most_lanes == 0;
        TACTICA_ASSERT(!suits || first + count <= (std::min)(vectors.size(), scalars.size()));
        if (suits) detail::write_rows<Lanes<float>>(rows, first, count);
        return suits;
    } else {
        return false;
    }
}

} // namespace TACTICA_NAMESPACE::detail
