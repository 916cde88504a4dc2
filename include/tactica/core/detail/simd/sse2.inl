// The registers of SSE2.

namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

template <class T>
struct Native;

template <>
struct Native<float> {
    using Register = __m128;
    using Mask = Register;
    static constexpr std::size_t width = 4;

    static Register broadcast(float value) noexcept { return _mm_set1_ps(value); }
    static Register load(const float* from) noexcept { return _mm_loadu_ps(from); }
    static void store(float* to, Register a) noexcept { _mm_storeu_ps(to, a); }
    static Register add(Register a, Register b) noexcept { return _mm_add_ps(a, b); }
    static Register subtract(Register a, Register b) noexcept { return _mm_sub_ps(a, b); }
    static Register multiply(Register a, Register b) noexcept { return _mm_mul_ps(a, b); }
    static Register divide(Register a, Register b) noexcept { return _mm_div_ps(a, b); }
    static Register sqrt(Register a) noexcept { return _mm_sqrt_ps(a); }
    static Register lesser(Register a, Register b) noexcept { return _mm_min_ps(a, b); }
    static Register greater(Register a, Register b) noexcept { return _mm_max_ps(a, b); }
    static Register less(Register a, Register b) noexcept { return _mm_cmplt_ps(a, b); }
    static Register less_equal(Register a, Register b) noexcept { return _mm_cmple_ps(a, b); }
    static Register equal(Register a, Register b) noexcept { return _mm_cmpeq_ps(a, b); }
    static Register bit_and(Register a, Register b) noexcept { return _mm_and_ps(a, b); }
    static Register bit_or(Register a, Register b) noexcept { return _mm_or_ps(a, b); }
    static Register bit_xor(Register a, Register b) noexcept { return _mm_xor_ps(a, b); }
    static Register bit_clear(Register a, Register b) noexcept { return _mm_andnot_ps(b, a); }
    static Register select(Register mask, Register a, Register b) noexcept {
        return bit_or(bit_and(mask, a), bit_clear(b, mask));
    }
    static unsigned mask_bits(Register a) noexcept { return static_cast<unsigned>(_mm_movemask_ps(a)); }
    static Register truncate(Register a) noexcept { return _mm_cvtepi32_ps(_mm_cvttps_epi32(a)); }
    static float least_lane(Register a) noexcept {
        const Register pairs = _mm_min_ps(a, _mm_movehl_ps(a, a));
        return _mm_cvtss_f32(_mm_min_ss(pairs, _mm_shuffle_ps(pairs, pairs, 1)));
    }
    static void store_integers(std::uint32_t* to, Register a) noexcept {
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm_cvttps_epi32(a));
    }
    static Register interleave_low(Register a, Register b) noexcept { return _mm_unpacklo_ps(a, b); }
    static Register interleave_high(Register a, Register b) noexcept { return _mm_unpackhi_ps(a, b); }
};

template <>
struct Native<double> {
    using Register = __m128d;
    using Mask = Register;
    static constexpr std::size_t width = 2;

    static Register broadcast(double value) noexcept { return _mm_set1_pd(value); }
    static Register load(const double* from) noexcept { return _mm_loadu_pd(from); }
    static void store(double* to, Register a) noexcept { _mm_storeu_pd(to, a); }
    static Register add(Register a, Register b) noexcept { return _mm_add_pd(a, b); }
    static Register subtract(Register a, Register b) noexcept { return _mm_sub_pd(a, b); }
    static Register multiply(Register a, Register b) noexcept { return _mm_mul_pd(a, b); }
    static Register divide(Register a, Register b) noexcept { return _mm_div_pd(a, b); }
    static Register sqrt(Register a) noexcept { return _mm_sqrt_pd(a); }
    static Register lesser(Register a, Register b) noexcept { return _mm_min_pd(a, b); }
    static Register greater(Register a, Register b) noexcept { return _mm_max_pd(a, b); }
    static Register less(Register a, Register b) noexcept { return _mm_cmplt_pd(a, b); }
    static Register less_equal(Register a, Register b) noexcept { return _mm_cmple_pd(a, b); }
    static Register equal(Register a, Register b) noexcept { return _mm_cmpeq_pd(a, b); }
    static Register bit_and(Register a, Register b) noexcept { return _mm_and_pd(a, b); }
    static Register bit_or(Register a, Register b) noexcept { return _mm_or_pd(a, b); }
    static Register bit_xor(Register a, Register b) noexcept { return _mm_xor_pd(a, b); }
    static Register bit_clear(Register a, Register b) noexcept { return _mm_andnot_pd(b, a); }
    static Register select(Register mask, Register a, Register b) noexcept {
        return bit_or(bit_and(mask, a), bit_clear(b, mask));
    }
    static unsigned mask_bits(Register a) noexcept { return static_cast<unsigned>(_mm_movemask_pd(a)); }
    static Register truncate(Register a) noexcept { return _mm_cvtepi32_pd(_mm_cvttpd_epi32(a)); }
};

inline void offset_indices(std::uint32_t* to, const std::uint32_t* from, std::uint32_t offset) noexcept {
    const __m128i indices = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(to),
                     _mm_add_epi32(indices, _mm_set1_epi32(static_cast<int>(offset))));
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET
