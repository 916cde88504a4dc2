// The registers of AVX-512. Unlike the other sets it keeps masks in registers of their own, a bit a lane.

namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

template <class T>
struct Native;

// The forms that take a mask stand in where GCC 12 wrongly warns that the plain ones read an unset register.

template <>
struct Native<float> {
    using Register = __m512;
    using Mask = __mmask16;
    static constexpr std::size_t width = 16;
    static constexpr Mask every_lane = 0xffff;

    static Register broadcast(float value) noexcept { return _mm512_set1_ps(value); }
    static Register load(const float* from) noexcept { return _mm512_loadu_ps(from); }
    static void store(float* to, Register a) noexcept { _mm512_storeu_ps(to, a); }
    static Register add(Register a, Register b) noexcept { return _mm512_add_ps(a, b); }
    static Register subtract(Register a, Register b) noexcept { return _mm512_sub_ps(a, b); }
    static Register multiply(Register a, Register b) noexcept { return _mm512_mul_ps(a, b); }
    static Register divide(Register a, Register b) noexcept { return _mm512_div_ps(a, b); }
    static Register sqrt(Register a) noexcept { return _mm512_maskz_sqrt_ps(every_lane, a); }
    static Register lesser(Register a, Register b) noexcept { return _mm512_maskz_min_ps(every_lane, a, b); }
    static Register greater(Register a, Register b) noexcept { return _mm512_maskz_max_ps(every_lane, a, b); }
    static Mask less(Register a, Register b) noexcept { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
    static Mask less_equal(Register a, Register b) noexcept { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
    static Mask equal(Register a, Register b) noexcept { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
    static Register bit_and(Register a, Register b) noexcept { return _mm512_and_ps(a, b); }
    static Register bit_or(Register a, Register b) noexcept { return _mm512_or_ps(a, b); }
    static Register bit_xor(Register a, Register b) noexcept { return _mm512_xor_ps(a, b); }
    static Register bit_clear(Register a, Register b) noexcept {
        return _mm512_maskz_andnot_ps(every_lane, b, a);
    }
    static Mask bit_and(Mask a, Mask b) noexcept { return _kand_mask16(a, b); }
    static Mask bit_or(Mask a, Mask b) noexcept { return _kor_mask16(a, b); }
    static Mask bit_xor(Mask a, Mask b) noexcept { return _kxor_mask16(a, b); }
    static Register bit_and(Mask mask, Register a) noexcept { return _mm512_maskz_mov_ps(mask, a); }
    static Register select(Mask mask, Register a, Register b) noexcept {
        return _mm512_mask_blend_ps(mask, b, a);
    }
    static Register add_where(Mask mask, Register a, Register b) noexcept {
        return _mm512_mask_add_ps(a, mask, a, b);
    }
    static unsigned mask_bits(Mask a) noexcept { return a; }
    static Register truncate(Register a) noexcept {
        return _mm512_maskz_cvtepi32_ps(every_lane, _mm512_maskz_cvttps_epi32(every_lane, a));
    }
    static float least_lane(Register a) noexcept {
        a = lesser(a, _mm512_maskz_shuffle_f32x4(every_lane, a, a, 0x4e));
        a = lesser(a, _mm512_maskz_shuffle_f32x4(every_lane, a, a, 0xb1));
        a = lesser(a, _mm512_maskz_permute_ps(every_lane, a, 0x4e));
        return _mm512_cvtss_f32(lesser(a, _mm512_maskz_permute_ps(every_lane, a, 0xb1)));
    }
    static void store_integers(std::uint32_t* to, Register a) noexcept {
        _mm512_storeu_si512(to, _mm512_maskz_cvttps_epi32(every_lane, a));
    }
    static Register interleave_low(Register a, Register b) noexcept {
        return _mm512_maskz_unpacklo_ps(every_lane, a, b);
    }
    static Register interleave_high(Register a, Register b) noexcept {
        return _mm512_maskz_unpackhi_ps(every_lane, a, b);
    }

    /// As in avx2.inl.
    template <std::size_t Count, class QuadOf>
    static TACTICA_DETAIL_INLINE Register load_quads(const QuadOf& quad_of, std::size_t first) noexcept {
        Register quads = _mm512_maskz_broadcast_f32x4(every_lane, load_quad<Count>(quad_of(first)));
        quads = _mm512_insertf32x4(quads, load_quad<Count>(quad_of(first + 4)), 1);
        quads = _mm512_insertf32x4(quads, load_quad<Count>(quad_of(first + 8)), 2);
        return _mm512_insertf32x4(quads, load_quad<Count>(quad_of(first + 12)), 3);
    }

    template <std::size_t Count>
    static __m128 load_quad(const float* from) noexcept {
        return Count == 4 ? _mm_loadu_ps(from) : _mm_maskz_loadu_ps((1U << Count) - 1, from);
    }
};

template <>
struct Native<double> {
    using Register = __m512d;
    using Mask = __mmask8;
    static constexpr std::size_t width = 8;
    static constexpr Mask every_lane = 0xff;

    static Register broadcast(double value) noexcept { return _mm512_set1_pd(value); }
    static Register load(const double* from) noexcept { return _mm512_loadu_pd(from); }
    static void store(double* to, Register a) noexcept { _mm512_storeu_pd(to, a); }
    static Register add(Register a, Register b) noexcept { return _mm512_add_pd(a, b); }
    static Register subtract(Register a, Register b) noexcept { return _mm512_sub_pd(a, b); }
    static Register multiply(Register a, Register b) noexcept { return _mm512_mul_pd(a, b); }
    static Register divide(Register a, Register b) noexcept { return _mm512_div_pd(a, b); }
    static Register sqrt(Register a) noexcept { return _mm512_maskz_sqrt_pd(every_lane, a); }
    static Register lesser(Register a, Register b) noexcept { return _mm512_maskz_min_pd(every_lane, a, b); }
    static Register greater(Register a, Register b) noexcept { return _mm512_maskz_max_pd(every_lane, a, b); }
    static Mask less(Register a, Register b) noexcept { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
    static Mask less_equal(Register a, Register b) noexcept { return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ); }
    static Mask equal(Register a, Register b) noexcept { return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ); }
    static Register bit_and(Register a, Register b) noexcept { return _mm512_and_pd(a, b); }
    static Register bit_or(Register a, Register b) noexcept { return _mm512_or_pd(a, b); }
    static Register bit_xor(Register a, Register b) noexcept { return _mm512_xor_pd(a, b); }
    static Register bit_clear(Register a, Register b) noexcept {
        return _mm512_maskz_andnot_pd(every_lane, b, a);
    }
    static Mask bit_and(Mask a, Mask b) noexcept { return _kand_mask8(a, b); }
    static Mask bit_or(Mask a, Mask b) noexcept { return _kor_mask8(a, b); }
    static Mask bit_xor(Mask a, Mask b) noexcept { return _kxor_mask8(a, b); }
    static Register bit_and(Mask mask, Register a) noexcept { return _mm512_maskz_mov_pd(mask, a); }
    static Register select(Mask mask, Register a, Register b) noexcept {
        return _mm512_mask_blend_pd(mask, b, a);
    }
    static Register add_where(Mask mask, Register a, Register b) noexcept {
        return _mm512_mask_add_pd(a, mask, a, b);
    }
    static unsigned mask_bits(Mask a) noexcept { return a; }
    static Register truncate(Register a) noexcept {
        return _mm512_maskz_cvtepi32_pd(every_lane, _mm512_maskz_cvttpd_epi32(every_lane, a));
    }
};

/// Writes `first + lane` for each lane whose bit is set, and one number per lane in all. Returns how many are
/// set.
inline std::size_t compress_indices(std::uint32_t* to, std::uint32_t first, unsigned bits) noexcept {
    const __m512i lanes = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    const __m512i indices = _mm512_add_epi32(lanes, _mm512_set1_epi32(static_cast<int>(first)));
    _mm512_storeu_si512(to, _mm512_mask_compress_epi32(indices, static_cast<__mmask16>(bits), indices));
    return static_cast<std::size_t>(_mm_popcnt_u32(bits));
}

inline void offset_indices(std::uint32_t* to, const std::uint32_t* from, std::uint32_t offset) noexcept {
    _mm512_storeu_si512(
        to, _mm512_add_epi32(_mm512_loadu_si512(from), _mm512_set1_epi32(static_cast<int>(offset))));
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET
