#pragma once

#include <tactica/core/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <utility>

namespace TACTICA_NAMESPACE {

/// A small generator that gives the same numbers everywhere (PCG32; O'Neill, 2014). Copy it to save it.
/// Draw one number per statement: compilers evaluate a call's arguments in different orders.
class Random {
public:
    /// All that a generator remembers.
    struct State {
        /// Where it is in its sequence.
        std::uint64_t position = 0;
        /// Which sequence it follows. It is odd.
        std::uint64_t increment = 1;

        bool operator==(const State&) const = default;
    };

    Random() noexcept : Random(0) {}

    /// Streams of one seed give different sequences: use one per entity or per task.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) noexcept : state_{0, (stream << 1) | 1} {
        next();
        state_.position += seed;
        next();
    }

    /// Goes on from where the generator that gave this `state()` was.
    explicit Random(const State& state) noexcept : state_{state.position, state.increment | 1} {}

    /// Two numbers to put in a saved game.
    [[nodiscard]] State state() const noexcept { return state_; }

    /// 32 random bits.
    std::uint32_t next() noexcept {
        const std::uint64_t old = state_.position;
        state_.position = old * 6364136223846793005U + state_.increment;
        const auto folded = static_cast<std::uint32_t>(((old >> 18) ^ old) >> 27);
        const auto turn = static_cast<std::uint32_t>(old >> 59);
        return (folded >> turn) | (folded << ((32 - turn) & 31));
    }

    /// From 0 to `bound - 1` without bias (Lemire, 2019); 0 if `bound` is 0.
    std::uint32_t below(std::uint32_t bound) noexcept {
        std::uint64_t product = std::uint64_t{next()} * bound;
        if (static_cast<std::uint32_t>(product) < bound) {
            const std::uint32_t surplus = (0U - bound) % bound;
            while (static_cast<std::uint32_t>(product) < surplus) product = std::uint64_t{next()} * bound;
        }
        return static_cast<std::uint32_t>(product >> 32);
    }

    /// At least 0 and below 1.
    float uniform() noexcept { return static_cast<float>(next() >> 8) * 0x1p-24f; }

    /// Between the two, in either order. Rounding can give `high` itself, so take an index from `below`. An
    /// infinity counts as the largest finite value, and a NaN gives a NaN.
    float uniform(float low, float high) noexcept {
        auto start = static_cast<double>(low);
        double width = static_cast<double>(high) - start;
        if (!detail::is_finite(width)) [[unlikely]] {
            constexpr float largest = (std::numeric_limits<float>::max)();
            start = static_cast<double>(std::clamp(low, -largest, largest));
            width = static_cast<double>(std::clamp(high, -largest, largest)) - start;
        }
        return static_cast<float>(start + width * static_cast<double>(uniform()));
    }

    /// Never at 0 or below or for a NaN, and always at 1 or above.
    bool chance(float probability) noexcept { return uniform() < probability; }

    /// Mean 0 and standard deviation 1 (Marsaglia's polar method).
    float normal() noexcept {
        for (;;) {
            const float x = 2 * uniform() - 1;
            const float y = 2 * uniform() - 1;
            const float square = x * x + y * y;
            if (square > 0 && square < 1) return x * std::sqrt(-2 * math::log(square) / square);
        }
    }

    /// Every order is as likely. Takes fewer than 2^32 items.
    template <class Range>
    void shuffle(Range&& items) {
        using std::swap;
        for (std::size_t left = std::size(items); left > 1; --left) {
            swap(items[left - 1], items[below(static_cast<std::uint32_t>(left))]);
        }
    }

    bool operator==(const Random&) const = default;

private:
    State state_;
};

} // namespace TACTICA_NAMESPACE
