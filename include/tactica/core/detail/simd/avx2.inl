// The registers of AVX2.

namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

template <class T>
struct Native;

template <>
struct Native<float> {
    using Register = __m256;
    using Mask = Register;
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
    static float least_lane(Register a) noexcept {
        a = lesser(a, _mm256_permute2f128_ps(a, a, 1));
        a = lesser(a, _mm256_permute_ps(a, 0x4e));
        return _mm256_cvtss_f32(lesser(a, _mm256_permute_ps(a, 0xb1)));
    }
    static void store_integers(std::uint32_t* to, Register a) noexcept {
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), _mm256_cvttps_epi32(a));
    }
    static Register interleave_low(Register a, Register b) noexcept { return _mm256_unpacklo_ps(a, b); }
    static Register interleave_high(Register a, Register b) noexcept { return _mm256_unpackhi_ps(a, b); }
    static Register spread_lane(Register a, std::uint32_t lane) noexcept {
        return _mm256_permutevar8x32_ps(a, _mm256_set1_epi32(static_cast<int>(lane)));
    }

    /// Each group of four lanes from `quad_of(lane)`, where `lane` is `first` plus the group's own first
    /// lane. Only `Count` floats are read at each.
    template <std::size_t Count, class QuadOf>
    static TACTICA_DETAIL_INLINE Register load_quads(const QuadOf& quad_of, std::size_t first) noexcept {
        return _mm256_set_m128(load_quad<Count>(quad_of(first + 4)), load_quad<Count>(quad_of(first)));
    }

    template <std::size_t Count>
    static __m128 load_quad(const float* from) noexcept {
        static_assert(Count == 3 || Count == 4);
        return Count == 4 ? _mm_loadu_ps(from) : _mm_maskload_ps(from, _mm_setr_epi32(-1, -1, -1, 0));
    }
};

template <>
struct Native<double> {
    using Register = __m256d;
    using Mask = Register;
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

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET
