#pragma once

#include <tactica/core/detail/bits.hpp>
#include <tactica/core/result.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::lockstep {

/// Whether this file is built with TACTICA_LOCKSTEP.
#ifdef TACTICA_LOCKSTEP
inline constexpr bool enabled = true;
#else
inline constexpr bool enabled = false;
#endif

/// Rises with every release that changes any result's bits. Peers compare it before a game.
inline constexpr std::uint32_t version = 2;

/// Tries the arithmetic of the calling file and thread, and names what would break lockstep. No macro reveals
/// these faults. It is static so that each file tests its own flags.
[[nodiscard]] static inline Result<> self_check() noexcept {
    // Volatile inputs keep the compiler from working the answers out itself.
    const volatile float just_over_one = 1 + 0x1p-12f;
    const volatile float rounded_square = 1 + 0x1p-11f;
    const volatile float large = 0x1p25f;
    const volatile float tiny = 0x1p-126f;
    const volatile float one = 1;

    const volatile float barely_more = one + 0x1p-25f;
    const volatile float barely_less = one - 0x1p-26f;
    if (barely_more != 1 || barely_less != 1) {
        return make_error("the rounding mode is not to-nearest on this thread");
    }
    const float big = large;
    if ((one + big) - big != 0) {
        return make_error("sums are reordered or too precise: build without -ffast-math or x87");
    }
    if (just_over_one * just_over_one - rounded_square != 0) {
        return make_error("multiply-adds are fused: link tactica::lockstep or pass -ffp-contract=off");
    }

    // GCC's vectoriser fuses a 2D rotation even with contraction off.
    std::array<float, 16> points{};
    for (float& coordinate : points) coordinate = just_over_one;
    const float cosine = just_over_one;
    const float sine = just_over_one;
    std::array<float, 16> turned{};
    for (std::size_t i = 0; i < points.size(); i += 2) {
        turned[i] = points[i] * cosine - points[i + 1] * sine;
        turned[i + 1] = points[i + 1] * cosine + points[i] * sine;
    }
    std::array<volatile float, 16> seen{};
    for (std::size_t i = 0; i < turned.size(); ++i) seen[i] = turned[i];
    if (seen[0] != 0) {
        return make_error("rotations are fused: link tactica::lockstep or pass -fno-tree-vectorize");
    }

    // It also skips the rounding when a pair of doubles is narrowed and widened again.
    const volatile double fine = 1 + 0x1p-40;
    std::array<double, 2> pair{fine, fine};
    void (*const volatile round_pair)(double*) = [](double* both) {
        both[0] = static_cast<double>(static_cast<float>(both[0]));
        both[1] = static_cast<double>(static_cast<float>(both[1]));
    };
    round_pair(pair.data());
    if (pair[0] != 1) {
        return make_error("rounding is skipped: link tactica::lockstep or pass -fno-tree-slp-vectorize");
    }

    const volatile float subnormal = tiny * 0.5f;
    if (detail::to_bits(subnormal * 2.0f) != detail::to_bits(0x1p-126f)) {
        return make_error("tiny numbers are flushed to zero: clear FTZ and DAZ on this thread");
    }
    return {};
}

} // namespace TACTICA_NAMESPACE::lockstep
