#pragma once

// Numbers that break careless arithmetic. Most come from a short list, so that they often coincide.

#include <tactica/core/random.hpp>

#include <array>
#include <cmath>
#include <limits>

namespace support {

/// Zero, tiny, ordinary or huge, of either sign; if it `may_be_broken`, sometimes a NaN or an infinity.
template <class T>
[[nodiscard]] T wild_number(tactica::Random& random, bool may_be_broken = false) {
    using Limits = std::numeric_limits<T>;
    const T any_size = std::ldexp(T(1), static_cast<int>(random.uniform(-1, 1) * (Limits::max_exponent - 1)));
    const std::array<T, 14> tiny_to_broken{0,
                                           0,
                                           Limits::denorm_min(),
                                           T(1e-30),
                                           T(1e-6),
                                           1,
                                           3,
                                           T(1e7),
                                           any_size,
                                           std::sqrt(Limits::max()),
                                           T(1e30),
                                           Limits::max(),
                                           Limits::quiet_NaN(),
                                           Limits::infinity()};
    const T size = tiny_to_broken[random.below(may_be_broken ? 14 : 12)];
    return random.chance(0.5f) ? size : -size;
}

template <class Vec>
[[nodiscard]] Vec wild_vector(tactica::Random& random, bool may_be_broken = false) {
    Vec vector(0);
    for (int axis = 0; axis < Vec::length(); ++axis)
        vector[axis] = wild_number<typename Vec::value_type>(random, may_be_broken);
    return vector;
}

/// What no world has as its units per metre: zero, negative, huge and not finite.
inline constexpr std::array bad_scales{0.0f, -1.0f, 3e38f, std::numeric_limits<float>::infinity(),
                                       std::numeric_limits<float>::quiet_NaN()};

} // namespace support
