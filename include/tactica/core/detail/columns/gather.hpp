#pragma once

// How a batch copies between the engine's views and its own arrays.

#include <tactica/core/detail/bits.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/view.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace TACTICA_NAMESPACE::detail {

struct ViewAccess {
    template <class T>
    static void read(const View<T>& from, std::size_t first, std::size_t count,
                     const Columns<std::remove_const_t<T>>& to) {
        TACTICA_ASSERT(count == 0 || from.is_uniform() || first + count <= from.size());
        if (count > 0) from.read_(from.source_.data(), first, count, untyped(to));
    }

    template <class T>
    static void write(const View<T>& to, std::size_t first, std::size_t count, const ConstColumns<T>& from) {
        TACTICA_ASSERT(count == 0 || first + count <= to.size());
        if (count > 0) to.write_(to.source_.data(), first, count, untyped(from));
    }

    /// Its pointers are null unless the view is strided.
    template <class T>
    [[nodiscard]] static Strided layout(const View<T>& of) noexcept {
        Strided copy;
        if (of.is_strided_) std::memcpy(&copy, of.source_.data(), sizeof copy);
        return copy;
    }

private:
    template <class Number, std::size_t Axes>
    [[nodiscard]] static AxisPointers untyped(const std::array<Number*, Axes>& columns) noexcept {
        AxisPointers pointers{};
        for (std::size_t axis = 0; axis < Axes; ++axis) {
            pointers[axis] = const_cast<std::remove_const_t<Number>*>(columns[axis]);
        }
        return pointers;
    }
};

/// Lets a kernel ask the cache for the elements that will be gathered next, while it is busy with arithmetic.
class Lookahead {
public:
    Lookahead() noexcept = default;

    /// For elements [first, first + count). It does nothing unless they are members of an array that has them
    /// all.
    template <class T>
    Lookahead(const View<T>& view, std::size_t first, std::size_t count) noexcept {
        const Strided layout = ViewAccess::layout(view);
        if (layout.first[0] == nullptr || first + count > view.size()) return;
        first_ = static_cast<const char*>(layout.first[0]) + first * layout.stride;
        stride_ = layout.stride;
    }

    /// `index` counts from `first`.
    TACTICA_DETAIL_INLINE void fetch(std::size_t index) const noexcept {
        detail::prefetch(first_ + index * stride_);
    }

private:
    const char* first_ = "";
    std::size_t stride_ = 0;
};

/// How many entities have all their fields copied before the next ones, so that the engine's structs enter
/// the cache once.
inline constexpr std::size_t rows_per_pass = 128;

/// Calls `copy(first, count)` for each pass over `count` entities.
template <class Copy>
void for_each_pass(std::size_t count, const Copy& copy) {
    for (std::size_t first = 0; first < count; first += rows_per_pass) {
        copy(first, (std::min)(rows_per_pass, count - first));
    }
}

/// Copies elements [first, first + count) to the start of one array per axis.
template <class T>
void gather(const View<T>& from, std::size_t first, std::size_t count,
            const Columns<std::remove_const_t<T>>& to) {
    ViewAccess::read(from, first, count, to);
}

/// Copies the start of one array per axis to elements [first, first + count). Where `skipped` is given and
/// `skipped[i]` is 1 and not 0, element `first + i` is not touched.
template <class T>
void scatter(const View<T>& to, std::size_t first, std::size_t count, const ConstColumns<T>& from,
             const std::uint8_t* skipped = nullptr) {
    if (skipped == nullptr) return ViewAccess::write(to, first, count, from);
    for (std::size_t begin = 0; begin < count;) {
        if (skipped[begin] != 0) {
            ++begin;
            continue;
        }
        const auto* const gap =
            static_cast<const std::uint8_t*>(std::memchr(skipped + begin, 1, count - begin));
        const std::size_t end = gap != nullptr ? static_cast<std::size_t>(gap - skipped) : count;
        ConstColumns<T> run = from;
        for (auto& column : run) column += begin;
        ViewAccess::write(to, first + begin, end - begin, run);
        begin = end + 1;
    }
}

/// How many of the flags are 1 and not 0. It is quick where none is.
[[nodiscard]] inline std::size_t count_skipped(const std::uint8_t* skipped, std::size_t count) noexcept {
    if (count == 0 || std::memchr(skipped, 1, count) == nullptr) return 0;
    return static_cast<std::size_t>(std::count(skipped, skipped + count, 1));
}

/// Hands `take(index, value)` each of the first `count` elements, or `fallback` if the view is not given.
template <class T, class Take>
void gather_each(const View<T>& from, std::size_t count, const std::remove_const_t<T>& fallback,
                 const Take& take) {
    using Value = std::remove_const_t<T>;
    constexpr std::size_t block = 64;
    constexpr std::size_t axes = axis_count<Value>;
    if (!from.is_given()) {
        for (std::size_t i = 0; i < count; ++i) take(i, fallback);
        return;
    }
    std::array<std::array<ComponentOf<Value>, block>, axes> buffer; // NOLINT(*-member-init): filled below
    Columns<Value> columns{};
    for (std::size_t axis = 0; axis < axes; ++axis) columns[axis] = buffer[axis].data();
    for (std::size_t first = 0; first < count; first += block) {
        const std::size_t size = (std::min)(block, count - first);
        ViewAccess::read(from, first, size, columns);
        for (std::size_t i = 0; i < size; ++i) {
            Value value = fallback;
            for_each_axis<axes>([&](auto axis) { detail::component<axis()>(value) = buffer[axis][i]; });
            take(first + i, value);
        }
    }
}

/// Makes `to` a copy of the first `count` elements, or of `fallback` if the view is not given.
template <class T, class Stored>
void gather(const View<T>& from, std::size_t count, StdVector<Stored>& to,
            const std::remove_const_t<T>& fallback = std::remove_const_t<T>(0)) {
    to.resize(count);
    detail::gather_each(from, count, fallback, [&](std::size_t i, const auto& value) { to[i] = value; });
}

} // namespace TACTICA_NAMESPACE::detail
