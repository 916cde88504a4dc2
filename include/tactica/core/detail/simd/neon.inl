// The registers of NEON.

namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

template <class T>
struct Native;

template <>
struct Native<float> {
    using Register = float32x4_t;
    using Mask = Register;
    static constexpr std::size_t width = 4;

    static uint32x4_t to_mask(Register a) noexcept { return vreinterpretq_u32_f32(a); }
    static Register from_mask(uint32x4_t a) noexcept { return vreinterpretq_f32_u32(a); }

    static Register broadcast(float value) noexcept { return vdupq_n_f32(value); }
    static Register load(const float* from) noexcept { return vld1q_f32(from); }
    static void store(float* to, Register a) noexcept { vst1q_f32(to, a); }
    static Register add(Register a, Register b) noexcept { return vaddq_f32(a, b); }
    static Register subtract(Register a, Register b) noexcept { return vsubq_f32(a, b); }
    static Register multiply(Register a, Register b) noexcept { return vmulq_f32(a, b); }
    static Register divide(Register a, Register b) noexcept { return vdivq_f32(a, b); }
    static Register sqrt(Register a) noexcept { return vsqrtq_f32(a); }
    static Register lesser(Register a, Register b) noexcept { return select(less(a, b), a, b); }
    static Register greater(Register a, Register b) noexcept { return select(less(b, a), a, b); }
    static Register less(Register a, Register b) noexcept { return from_mask(vcltq_f32(a, b)); }
    static Register less_equal(Register a, Register b) noexcept { return from_mask(vcleq_f32(a, b)); }
    static Register equal(Register a, Register b) noexcept { return from_mask(vceqq_f32(a, b)); }
    static Register bit_and(Register a, Register b) noexcept {
        return from_mask(vandq_u32(to_mask(a), to_mask(b)));
    }
    static Register bit_or(Register a, Register b) noexcept {
        return from_mask(vorrq_u32(to_mask(a), to_mask(b)));
    }
    static Register bit_xor(Register a, Register b) noexcept {
        return from_mask(veorq_u32(to_mask(a), to_mask(b)));
    }
    static Register bit_clear(Register a, Register b) noexcept {
        return from_mask(vbicq_u32(to_mask(a), to_mask(b)));
    }
    static Register select(Register mask, Register a, Register b) noexcept {
        return vbslq_f32(to_mask(mask), a, b);
    }
    static unsigned mask_bits(Register a) noexcept {
        const uint32x4_t places = vcombine_u32(vcreate_u32(0x2'0000'0001), vcreate_u32(0x8'0000'0004));
        return vaddvq_u32(vandq_u32(to_mask(a), places));
    }
    static Register truncate(Register a) noexcept { return vcvtq_f32_s32(vcvtq_s32_f32(a)); }
    static float least_lane(Register a) noexcept { return vminvq_f32(a); }
    static void store_integers(std::uint32_t* to, Register a) noexcept {
        vst1q_u32(to, vreinterpretq_u32_s32(vcvtq_s32_f32(a)));
    }
    static Register interleave_low(Register a, Register b) noexcept { return vzip1q_f32(a, b); }
    static Register interleave_high(Register a, Register b) noexcept { return vzip2q_f32(a, b); }
};

template <>
struct Native<double> {
    using Register = float64x2_t;
    using Mask = Register;
    static constexpr std::size_t width = 2;

    static uint64x2_t to_mask(Register a) noexcept { return vreinterpretq_u64_f64(a); }
    static Register from_mask(uint64x2_t a) noexcept { return vreinterpretq_f64_u64(a); }

    static Register broadcast(double value) noexcept { return vdupq_n_f64(value); }
    static Register load(const double* from) noexcept { return vld1q_f64(from); }
    static void store(double* to, Register a) noexcept { vst1q_f64(to, a); }
    static Register add(Register a, Register b) noexcept { return vaddq_f64(a, b); }
    static Register subtract(Register a, Register b) noexcept { return vsubq_f64(a, b); }
    static Register multiply(Register a, Register b) noexcept { return vmulq_f64(a, b); }
    static Register divide(Register a, Register b) noexcept { return vdivq_f64(a, b); }
    static Register sqrt(Register a) noexcept { return vsqrtq_f64(a); }
    static Register lesser(Register a, Register b) noexcept { return select(less(a, b), a, b); }
    static Register greater(Register a, Register b) noexcept { return select(less(b, a), a, b); }
    static Register less(Register a, Register b) noexcept { return from_mask(vcltq_f64(a, b)); }
    static Register less_equal(Register a, Register b) noexcept { return from_mask(vcleq_f64(a, b)); }
    static Register equal(Register a, Register b) noexcept { return from_mask(vceqq_f64(a, b)); }
    static Register bit_and(Register a, Register b) noexcept {
        return from_mask(vandq_u64(to_mask(a), to_mask(b)));
    }
    static Register bit_or(Register a, Register b) noexcept {
        return from_mask(vorrq_u64(to_mask(a), to_mask(b)));
    }
    static Register bit_xor(Register a, Register b) noexcept {
        return from_mask(veorq_u64(to_mask(a), to_mask(b)));
    }
    static Register bit_clear(Register a, Register b) noexcept {
        return from_mask(vbicq_u64(to_mask(a), to_mask(b)));
    }
    static Register select(Register mask, Register a, Register b) noexcept {
        return vbslq_f64(to_mask(mask), a, b);
    }
    static unsigned mask_bits(Register a) noexcept {
        return static_cast<unsigned>((vgetq_lane_u64(to_mask(a), 0) & 1) |
                                     (vgetq_lane_u64(to_mask(a), 1) & 2));
    }
    static Register truncate(Register a) noexcept { return vcvtq_f64_s64(vcvtq_s64_f64(a)); }
};

inline void offset_indices(std::uint32_t* to, const std::uint32_t* from, std::uint32_t offset) noexcept {
    vst1q_u32(to, vaddq_u32(vld1q_u32(from), vdupq_n_u32(offset)));
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET
