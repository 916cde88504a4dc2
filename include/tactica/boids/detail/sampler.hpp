#pragma once

#include <tactica/boids/detail/tuning.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::boids::detail {

/// Draws each of the numbers below a total once, in golden-ratio order from a seeded start, so that however
/// many have been drawn they are spread evenly over all.
class Sampler {
public:
    using Draw = std::array<std::uint32_t, 32>;

    Sampler(std::uint32_t total, std::uint64_t seed) noexcept : total_(total), left_(total) {
        unsigned bits = 1;
        while ((1U << bits) < total) ++bits;
        mask_ = (1U << bits) - 1;
        step_ = 0x9e37'79b9U >> (32 - bits) | 1;
        next_ = static_cast<std::uint32_t>(scramble(seed)) & mask_;
    }

    /// Fills the start of `draw` and says with how many; 0 once all are drawn.
    std::size_t next(Draw& draw) noexcept {
        const auto wanted = (std::min)(left_, static_cast<std::uint32_t>(draw.size()));
        std::uint32_t number = next_;
        for (std::uint32_t drawn = 0; drawn < wanted; number = (number + step_) & mask_) {
            draw[drawn] = number;
            drawn += number < total_ ? 1 : 0;
        }
        next_ = number;
        left_ -= wanted;
        return wanted;
    }

private:
    std::uint32_t total_;
    std::uint32_t left_;
    std::uint32_t mask_ = 0;
    std::uint32_t step_ = 0;
    std::uint32_t next_ = 0;
};

} // namespace TACTICA_NAMESPACE::boids::detail
