#pragma once

#include <tactica/core/view.hpp>

#include <cstddef>
#include <iterator>
#include <span>
#include <type_traits>

namespace TACTICA_NAMESPACE::neat {

/// A run of floats for each agent, where the engine keeps them. `T` is `float` or `const float`. Make one
/// with `rows`. It owns nothing.
template <class T>
class Rows {
public:
    /// No rows.
    Rows() noexcept = default;

    /// `count` rows of `width` floats, each starting `stride` bytes after the one before.
    Rows(T* first, std::size_t count, std::size_t width, std::size_t stride) noexcept
        : first_(first), count_(count), width_(width), stride_(stride) {}

    /// Rows that can be written serve where they are only read.
    template <class Writable>
        requires(std::is_const_v<T> && std::is_same_v<Writable, float>)
    Rows(const Rows<Writable>& other) noexcept
        : Rows(other.first_, other.count_, other.width_, other.stride_) {}

    /// How many rows there are.
    [[nodiscard]] std::size_t size() const noexcept { return count_; }
    /// How many floats each has.
    [[nodiscard]] std::size_t width() const noexcept { return width_; }

    /// One agent's floats. `index` must be below `size()`.
    [[nodiscard]] std::span<T> operator[](std::size_t index) const noexcept {
        using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;
        return {reinterpret_cast<T*>(reinterpret_cast<Byte*>(first_) + index * stride_), width_};
    }

private:
    template <class>
    friend class Rows;

    T* first_ = nullptr;
    std::size_t count_ = 0;
    std::size_t width_ = 0;
    std::size_t stride_ = 0;
};

/// A flat array of floats, `width` for each agent. Floats past the last whole row are left out.
template <tactica::detail::LastingArray Range>
[[nodiscard]] auto rows(Range&& floats, std::size_t width) noexcept {
    const std::size_t count = width == 0 ? 0 : std::size(floats) / width;
    return Rows<tactica::detail::ItemOf<Range>>(std::data(floats), count, width, width * sizeof(float));
}

/// A member of each struct that is a `float[N]` or a `std::array<float, N>`: `rows(ships, &Ship::senses)`.
template <tactica::detail::LastingArray Range, class Floats, class Agent>
[[nodiscard]] auto rows(Range&& agents, Floats Agent::* member) noexcept {
    const std::span all(agents);
    using Row = decltype(std::span(all[0].*member));
    static_assert(Row::extent != std::dynamic_extent, "the floats must lie inside the struct");
    return Rows<typename Row::element_type>(all.empty() ? nullptr : std::data(all[0].*member), all.size(),
                                            Row::extent, sizeof(all[0]));
}

} // namespace TACTICA_NAMESPACE::neat
