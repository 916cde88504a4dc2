#pragma once

#include <tactica/core/config.hpp>

#include <immintrin.h>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::detail::inline avx2 {

inline constexpr const char* instruction_set_name = "AVX2";

template <class T>
struct Native;

template <>
struct Native<float> {
    using Register = __m256;
    static constexpr std::size_t width = 8;

    static Register broadcast(float value) noexcept { return _mm256_set1_ps(value); }
    static Register load(const float* from) noexcept { return _mm256_loadu_ps(from); }
    static void store(float* to, Register a) noexcept { _mm256_storeu_ps(to, a); }
    static Register add(Register a, Register b) noexcept { return _mm256_add_ps(a, b); }
    static Register subtract(Register a, Register b) noexcept { return _mm256_sub_ps(a, b); }
    static Register multiply(Register a, Register b) noexcept { return _mm256_mul_ps(a, b); }
    static Register divide(Register a, Register b) noexcept { return _mm256_div_ps(a, b); }
    static Register sqrt(Register a) noexcept { return _mm256_sqrt_ps(a); }
    static Register lesser(Register a, Register b) noexcept { return _mm256_min_ps(a, b); }
    static Register greater(Register a, Register b) noexcept { return _mm256_max_ps(a, b); }
    static Register less(Register a, Register b) noexcept { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
    static Register less_equal(Register a, Register b) noexcept { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
    static Register equal(Register a, Register b) noexcept { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
    static Register bit_and(Register a, Register b) noexcept { return _mm256_and_ps(a, b); }
    static Register bit_or(Register a, Register b) noexcept { return _mm256_or_ps(a, b); }
    static Register bit_xor(Register a, Register b) noexcept { return _mm256_xor_ps(a, b); }
    static Register bit_clear(Register a, Register b) noexcept { return _mm256_andnot_ps(b, a); }
    static Register select(Register mask, Register a, Register b) noexcept {
        return _mm256_blendv_ps(b, a, mask);
    }
    static unsigned mask_bits(Register a) noexcept { return static_cast<unsigned>(_mm256_movemask_ps(a)); }
    static Register truncate(Register a) noexcept { return _mm256_cvtepi32_ps(_mm256_cvttps_epi32(a)); }
    static Register interleave_low(Register a, Register b) noexcept { return _mm256_unpacklo_ps(a, b); }
    static Register interleave_high(Register a, Register b) noexcept { return _mm256_unpackhi_ps(a, b); }
    static Register spread_lane(Register a, std::uint32_t lane) noexcept {
        return _mm256_permutevar8x32_ps(a, _mm256_set1_epi32(static_cast<int>(lane)));
    }
    static Register load_halves(const float* low, const float* high) noexcept {
        return _mm256_loadu2_m128(high, low);
    }
    static void store_halves(float* low, float* high, Register a) noexcept {
        _mm256_storeu2_m128(high, low, a);
    }
};

template <>
struct Native<double> {
    using Register = __m256d;
    static constexpr std::size_t width = 4;

    static Register broadcast(double value) noexcept { return _mm256_set1_pd(value); }
    static Register load(const double* from) noexcept { return _mm256_loadu_pd(from); }
    static void store(double* to, Register a) noexcept { _mm256_storeu_pd(to, a); }
    static Register add(Register a, Register b) noexcept { return _mm256_add_pd(a, b); }
    static Register subtract(Register a, Register b) noexcept { return _mm256_sub_pd(a, b); }
    static Register multiply(Register a, Register b) noexcept { return _mm256_mul_pd(a, b); }
    static Register divide(Register a, Register b) noexcept { return _mm256_div_pd(a, b); }
    static Register sqrt(Register a) noexcept { return _mm256_sqrt_pd(a); }
    static Register lesser(Register a, Register b) noexcept { return _mm256_min_pd(a, b); }
    static Register greater(Register a, Register b) noexcept { return _mm256_max_pd(a, b); }
    static Register less(Register a, Register b) noexcept { return _mm256_cmp_pd(a, b, _CMP_LT_OQ); }
    static Register less_equal(Register a, Register b) noexcept { return _mm256_cmp_pd(a, b, _CMP_LE_OQ); }
    static Register equal(Register a, Register b) noexcept { return _mm256_cmp_pd(a, b, _CMP_EQ_OQ); }
    static Register bit_and(Register a, Register b) noexcept { return _mm256_and_pd(a, b); }
    static Register bit_or(Register a, Register b) noexcept { return _mm256_or_pd(a, b); }
    static Register bit_xor(Register a, Register b) noexcept { return _mm256_xor_pd(a, b); }
    static Register bit_clear(Register a, Register b) noexcept { return _mm256_andnot_pd(b, a); }
    static Register select(Register mask, Register a, Register b) noexcept {
        return _mm256_blendv_pd(b, a, mask);
    }
    static unsigned mask_bits(Register a) noexcept { return static_cast<unsigned>(_mm256_movemask_pd(a)); }
    static Register truncate(Register a) noexcept { return _mm256_cvtepi32_pd(_mm256_cvttpd_epi32(a)); }
};

inline void offset_indices(std::uint32_t* to, const std::uint32_t* from, std::uint32_t offset) noexcept {
    const __m256i indices = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(to),
                        _mm256_add_epi32(indices, _mm256_set1_epi32(static_cast<int>(offset))));
}

} // namespace TACTICA_NAMESPACE::detail::inline avx2
