// The registers of WebAssembly SIMD.

namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

template <class T>
struct Native;

template <>
struct Native<float> {
    using Register = v128_t;
    using Mask = Register;
    static constexpr std::size_t width = 4;

    static Register broadcast(float value) noexcept { return wasm_f32x4_splat(value); }
    static Register load(const float* from) noexcept { return wasm_v128_load(from); }
    static void store(float* to, Register a) noexcept { wasm_v128_store(to, a); }
    static Register add(Register a, Register b) noexcept { return wasm_f32x4_add(a, b); }
    static Register subtract(Register a, Register b) noexcept { return wasm_f32x4_sub(a, b); }
    static Register multiply(Register a, Register b) noexcept { return wasm_f32x4_mul(a, b); }
    static Register divide(Register a, Register b) noexcept { return wasm_f32x4_div(a, b); }
    static Register sqrt(Register a) noexcept { return wasm_f32x4_sqrt(a); }
    static Register lesser(Register a, Register b) noexcept { return wasm_f32x4_pmin(b, a); }
    static Register greater(Register a, Register b) noexcept { return wasm_f32x4_pmax(b, a); }
    static Register less(Register a, Register b) noexcept { return wasm_f32x4_lt(a, b); }
    static Register less_equal(Register a, Register b) noexcept { return wasm_f32x4_le(a, b); }
    static Register equal(Register a, Register b) noexcept { return wasm_f32x4_eq(a, b); }
    static Register bit_and(Register a, Register b) noexcept { return wasm_v128_and(a, b); }
    static Register bit_or(Register a, Register b) noexcept { return wasm_v128_or(a, b); }
    static Register bit_xor(Register a, Register b) noexcept { return wasm_v128_xor(a, b); }
    static Register bit_clear(Register a, Register b) noexcept { return wasm_v128_andnot(a, b); }
    static Register select(Register mask, Register a, Register b) noexcept {
        return wasm_v128_bitselect(a, b, mask);
    }
    static unsigned mask_bits(Register a) noexcept { return static_cast<unsigned>(wasm_i32x4_bitmask(a)); }
    static Register truncate(Register a) noexcept {
        return wasm_f32x4_convert_i32x4(wasm_i32x4_trunc_sat_f32x4(a));
    }
    static float least_lane(Register a) noexcept {
        a = lesser(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
        return wasm_f32x4_extract_lane(lesser(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2)), 0);
    }
    static void store_integers(std::uint32_t* to, Register a) noexcept {
        wasm_v128_store(to, wasm_i32x4_trunc_sat_f32x4(a));
    }
    static Register interleave_low(Register a, Register b) noexcept {
        return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
    }
    static Register interleave_high(Register a, Register b) noexcept {
        return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    }
};

template <>
struct Native<double> {
    using Register = v128_t;
    using Mask = Register;
    static constexpr std::size_t width = 2;

    static Register broadcast(double value) noexcept { return wasm_f64x2_splat(value); }
    static Register load(const double* from) noexcept { return wasm_v128_load(from); }
    static void store(double* to, Register a) noexcept { wasm_v128_store(to, a); }
    static Register add(Register a, Register b) noexcept { return wasm_f64x2_add(a, b); }
    static Register subtract(Register a, Register b) noexcept { return wasm_f64x2_sub(a, b); }
    static Register multiply(Register a, Register b) noexcept { return wasm_f64x2_mul(a, b); }
    static Register divide(Register a, Register b) noexcept { return wasm_f64x2_div(a, b); }
    static Register sqrt(Register a) noexcept { return wasm_f64x2_sqrt(a); }
    static Register lesser(Register a, Register b) noexcept { return wasm_f64x2_pmin(b, a); }
    static Register greater(Register a, Register b) noexcept { return wasm_f64x2_pmax(b, a); }
    static Register less(Register a, Register b) noexcept { return wasm_f64x2_lt(a, b); }
    static Register less_equal(Register a, Register b) noexcept { return wasm_f64x2_le(a, b); }
    static Register equal(Register a, Register b) noexcept { return wasm_f64x2_eq(a, b); }
    static Register bit_and(Register a, Register b) noexcept { return wasm_v128_and(a, b); }
    static Register bit_or(Register a, Register b) noexcept { return wasm_v128_or(a, b); }
    static Register bit_xor(Register a, Register b) noexcept { return wasm_v128_xor(a, b); }
    static Register bit_clear(Register a, Register b) noexcept { return wasm_v128_andnot(a, b); }
    static Register select(Register mask, Register a, Register b) noexcept {
        return wasm_v128_bitselect(a, b, mask);
    }
    static unsigned mask_bits(Register a) noexcept { return static_cast<unsigned>(wasm_i64x2_bitmask(a)); }
    static Register truncate(Register a) noexcept {
        return wasm_f64x2_convert_low_i32x4(wasm_i32x4_trunc_sat_f64x2_zero(a));
    }
};

inline void offset_indices(std::uint32_t* to, const std::uint32_t* from, std::uint32_t offset) noexcept {
    wasm_v128_store(to, wasm_i32x4_add(wasm_v128_load(from), wasm_i32x4_splat(static_cast<int>(offset))));
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET
