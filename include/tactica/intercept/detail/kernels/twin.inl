// Two registers worked on in turns, so that one fills the other's waits in a long chain of dependent steps.

namespace TACTICA_NAMESPACE::intercept::detail::TACTICA_DETAIL_SET {

#ifdef TACTICA_DETAIL_SCALAR

template <class T>
using TwinLanes = T;

#else

template <class T, class Ops>
struct Twin {
    struct Register {
        typename Ops::Register low, high;
    };
    struct Mask {
        typename Ops::Mask low, high;
    };
    static constexpr std::size_t width = 2 * Ops::width;

    static Register broadcast(T value) noexcept { return {Ops::broadcast(value), Ops::broadcast(value)}; }
    static Register load(const T* from) noexcept { return {Ops::load(from), Ops::load(from + Ops::width)}; }
    static void store(T* to, Register a) noexcept {
        Ops::store(to, a.low);
        Ops::store(to + Ops::width, a.high);
    }
    static Register sqrt(Register a) noexcept { return {Ops::sqrt(a.low), Ops::sqrt(a.high)}; }
    static Register add(Register a, Register b) noexcept {
        return {Ops::add(a.low, b.low), Ops::add(a.high, b.high)};
    }
    static Register subtract(Register a, Register b) noexcept {
        return {Ops::subtract(a.low, b.low), Ops::subtract(a.high, b.high)};
    }
    static Register multiply(Register a, Register b) noexcept {
        return {Ops::multiply(a.low, b.low), Ops::multiply(a.high, b.high)};
    }
    static Register divide(Register a, Register b) noexcept {
        return {Ops::divide(a.low, b.low), Ops::divide(a.high, b.high)};
    }
    static Register lesser(Register a, Register b) noexcept {
        return {Ops::lesser(a.low, b.low), Ops::lesser(a.high, b.high)};
    }
    static Register greater(Register a, Register b) noexcept {
        return {Ops::greater(a.low, b.low), Ops::greater(a.high, b.high)};
    }
    static Register bit_or(Register a, Register b) noexcept {
        return {Ops::bit_or(a.low, b.low), Ops::bit_or(a.high, b.high)};
    }
    static Register bit_xor(Register a, Register b) noexcept {
        return {Ops::bit_xor(a.low, b.low), Ops::bit_xor(a.high, b.high)};
    }
    static Register bit_clear(Register a, Register b) noexcept {
        return {Ops::bit_clear(a.low, b.low), Ops::bit_clear(a.high, b.high)};
    }
    static Mask less(Register a, Register b) noexcept {
        return {Ops::less(a.low, b.low), Ops::less(a.high, b.high)};
    }
    static Mask less_equal(Register a, Register b) noexcept {
        return {Ops::less_equal(a.low, b.low), Ops::less_equal(a.high, b.high)};
    }
    static Mask equal(Register a, Register b) noexcept {
        return {Ops::equal(a.low, b.low), Ops::equal(a.high, b.high)};
    }
    static Mask bit_and(Mask a, Mask b) noexcept {
        return {Ops::bit_and(a.low, b.low), Ops::bit_and(a.high, b.high)};
    }
    static Mask bit_or(Mask a, Mask b) noexcept {
        return {Ops::bit_or(a.low, b.low), Ops::bit_or(a.high, b.high)};
    }
    static Mask bit_xor(Mask a, Mask b) noexcept {
        return {Ops::bit_xor(a.low, b.low), Ops::bit_xor(a.high, b.high)};
    }
    static Register bit_and(Mask a, Register b) noexcept {
        return {Ops::bit_and(a.low, b.low), Ops::bit_and(a.high, b.high)};
    }
    static Register select(Mask mask, Register a, Register b) noexcept {
        return {Ops::select(mask.low, a.low, b.low), Ops::select(mask.high, a.high, b.high)};
    }
    static unsigned mask_bits(Mask a) noexcept {
        return Ops::mask_bits(a.low) | Ops::mask_bits(a.high) << Ops::width;
    }
};

template <class T>
using TwinLanes = Wide<T, Twin<T, Native<T>>>;

#endif

} // namespace TACTICA_NAMESPACE::intercept::detail::TACTICA_DETAIL_SET
