#pragma once

// A smooth random pull for each boid that needs neither memory nor a clock. Each axis of the pull is a sum of
// triangle waves, one along each axis of space, whose phases come from the seed and the boid's index. So the
// pull changes as the boid flies, alike at any time step. Phases are 32-bit fractions of a turn, which wrap.

#include <tactica/boids/detail/tuning.hpp>
#include <tactica/boids/settings.hpp>
#include <tactica/core/detail/simd/scalar.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace TACTICA_NAMESPACE::boids::detail {

/// Adds the noise of the boids [begin, end) to the start of `pulls`. Both hold one array for each axis.
template <int D, class Positions, class Pulls>
TACTICA_DETAIL_NOINLINE void add_noise(const Settings& settings, const Positions& positions,
                                       std::size_t begin, std::size_t end, Pulls& pulls) noexcept {
    const double steps_per_metre = 0x1p32 / (static_cast<double>(settings.noise_length) * noise_period);
    // A triangle wave's mean square is 1/3, and there are D * D of them.
    const float gain = settings.noise_weight * std::numbers::sqrt3_v<float> / D;
    const std::uint64_t seed = scramble(settings.noise_seed);
    for (std::size_t i = begin; i < end; ++i) {
        std::uint64_t phases = scramble(seed + i);
        std::array<float, D> sums{};
        for (std::size_t along = 0; along < D; ++along) {
            const double place =
                std::clamp(static_cast<double>(positions[along][i]), -1e20, 1e20) * steps_per_metre;
            const auto steps =
                static_cast<std::uint32_t>(static_cast<std::int64_t>(std::clamp(place, -9e18, 9e18)));
            for (std::size_t axis = 0; axis < D; ++axis, phases >>= 7) {
                const std::uint32_t phase =
                    steps * noise_waves[along][axis] + (static_cast<std::uint32_t>(phases) << 25);
                sums[axis] +=
                    detail::absolute(static_cast<float>(static_cast<std::int32_t>(phase))) * 0x1p-30f - 1;
            }
        }
        for (std::size_t axis = 0; axis < D; ++axis) pulls[axis][i - begin] += sums[axis] * gain;
    }
}

} // namespace TACTICA_NAMESPACE::boids::detail
