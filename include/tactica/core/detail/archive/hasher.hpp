#pragma once

// Stands in for a ByteWriter, to hash a field list. It takes a number or a vec2 at a time, and two chains
// take turns, so that a multiplication need not wait for the one before. Each step can be undone, so a change
// to one field always changes the hash. It is for finding accidents, and is no defence against a forger.

#include <tactica/core/detail/bits.hpp>
#include <tactica/core/vector.hpp>

#include <glm/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace TACTICA_NAMESPACE::detail {

class Hasher {
public:
    template <class T>
    TACTICA_DETAIL_INLINE void write(const T& value) noexcept {
        if constexpr (std::is_same_v<T, glm::vec2>) {
            add(std::uint64_t{detail::to_bits(value.y)} << 32 | detail::to_bits(value.x));
        } else if constexpr (std::is_floating_point_v<T>) {
            add(detail::to_bits(value));
        } else {
            add(static_cast<std::uint64_t>(value));
        }
    }

    void write_count(std::size_t count) noexcept { add(count); }

    [[nodiscard]] std::uint64_t result() const noexcept { return scramble(scramble(next_) ^ last_); }

private:
    TACTICA_DETAIL_INLINE void add(std::uint64_t word) noexcept {
        // A product carries a change only upward, so the high bits are first brought down.
        const std::uint64_t mixed = (word ^ word >> 32) * 0x94d0'49bb'1331'11eb;
        const std::uint64_t product = (next_ ^ mixed) * 0xbf58'476d'1ce4'e5b9;
        next_ = last_;
        last_ = product ^ product >> 29;
    }

    std::uint64_t next_ = scramble(1);
    std::uint64_t last_ = scramble(2);
};

} // namespace TACTICA_NAMESPACE::detail
