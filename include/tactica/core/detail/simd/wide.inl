// The operations of scalar.hpp on a whole register. `Ops` is an instruction set's `Native<T>`.

namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

template <class T, class Ops>
struct WideMask {
    typename Ops::Mask lanes;

    WideMask() noexcept = default;
    explicit WideMask(typename Ops::Mask value) noexcept : lanes(value) {}
    explicit WideMask(bool value) noexcept
        : lanes(Ops::equal(Ops::broadcast(1), Ops::broadcast(value ? T(1) : T(0)))) {}

    friend TACTICA_DETAIL_TARGET WideMask operator&&(WideMask a, WideMask b) noexcept {
        return WideMask(Ops::bit_and(a.lanes, b.lanes));
    }
    friend TACTICA_DETAIL_TARGET WideMask operator||(WideMask a, WideMask b) noexcept {
        return WideMask(Ops::bit_or(a.lanes, b.lanes));
    }
    friend TACTICA_DETAIL_TARGET WideMask operator!=(WideMask a, WideMask b) noexcept {
        return WideMask(Ops::bit_xor(a.lanes, b.lanes));
    }
    friend TACTICA_DETAIL_TARGET WideMask operator!(WideMask a) noexcept { return a != WideMask(true); }
};

template <class T, class Ops>
struct Wide {
    using Mask = WideMask<T, Ops>;

    typename Ops::Register lanes;

    Wide() noexcept = default;
    Wide(T value) noexcept : lanes(Ops::broadcast(value)) {}
    explicit Wide(typename Ops::Register value) noexcept : lanes(value) {}

    friend TACTICA_DETAIL_TARGET Wide operator+(Wide a, Wide b) noexcept {
        return Wide(Ops::add(a.lanes, b.lanes));
    }
    friend TACTICA_DETAIL_TARGET Wide operator-(Wide a, Wide b) noexcept {
        return Wide(Ops::subtract(a.lanes, b.lanes));
    }
    friend TACTICA_DETAIL_TARGET Wide operator*(Wide a, Wide b) noexcept {
        return Wide(Ops::multiply(a.lanes, b.lanes));
    }
    friend TACTICA_DETAIL_TARGET Wide operator/(Wide a, Wide b) noexcept {
        return Wide(Ops::divide(a.lanes, b.lanes));
    }
    friend TACTICA_DETAIL_TARGET Wide operator-(Wide a) noexcept {
        return Wide(Ops::bit_xor(a.lanes, sign_bit()));
    }

    Wide& operator+=(Wide other) noexcept { return *this = *this + other; }
    Wide& operator-=(Wide other) noexcept { return *this = *this - other; }
    Wide& operator*=(Wide other) noexcept { return *this = *this * other; }

    friend TACTICA_DETAIL_TARGET Mask operator<(Wide a, Wide b) noexcept {
        return Mask(Ops::less(a.lanes, b.lanes));
    }
    friend TACTICA_DETAIL_TARGET Mask operator<=(Wide a, Wide b) noexcept {
        return Mask(Ops::less_equal(a.lanes, b.lanes));
    }
    friend TACTICA_DETAIL_TARGET Mask operator>(Wide a, Wide b) noexcept { return b < a; }
    friend TACTICA_DETAIL_TARGET Mask operator>=(Wide a, Wide b) noexcept { return b <= a; }
    friend TACTICA_DETAIL_TARGET Mask operator==(Wide a, Wide b) noexcept {
        return Mask(Ops::equal(a.lanes, b.lanes));
    }
    friend TACTICA_DETAIL_TARGET Mask operator!=(Wide a, Wide b) noexcept { return !(a == b); }

    // Made from bits, since -ffast-math may read the literal -0.0 as 0.
    static typename Ops::Register sign_bit() noexcept {
        return Ops::bit_xor(Ops::broadcast(1), Ops::broadcast(-1));
    }
};

template <class T, class Ops>
struct LaneTraits<Wide<T, Ops>> {
    using Scalar = T;
    using Mask = WideMask<T, Ops>;
    using Operations = Ops;
    static constexpr std::size_t width = Ops::width;

    static Wide<T, Ops> load(const T* from) noexcept { return Wide<T, Ops>(Ops::load(from)); }
};

template <class T, class Ops>
void store(T* to, Wide<T, Ops> value) noexcept {
    Ops::store(to, value.lanes);
}

template <class T, class Ops>
[[nodiscard]] Wide<T, Ops> select(WideMask<T, Ops> mask, Wide<T, Ops> if_set,
                                  Wide<T, Ops> if_clear) noexcept {
    return Wide<T, Ops>(Ops::select(mask.lanes, if_set.lanes, if_clear.lanes));
}

template <class T, class Ops>
[[nodiscard]] Wide<T, Ops> keep(WideMask<T, Ops> mask, Wide<T, Ops> value) noexcept {
    return Wide<T, Ops>(Ops::bit_and(mask.lanes, value.lanes));
}

template <class T, class Ops>
[[nodiscard]] Wide<T, Ops> add_where(WideMask<T, Ops> mask, Wide<T, Ops> sum, Wide<T, Ops> term) noexcept {
    if constexpr (requires { Ops::add_where(mask.lanes, sum.lanes, term.lanes); }) {
        return Wide<T, Ops>(Ops::add_where(mask.lanes, sum.lanes, term.lanes));
    } else {
        return sum + detail::keep(mask, term);
    }
}

template <class T, class Ops>
[[nodiscard]] T least_lane(Wide<T, Ops> value) noexcept {
    return Ops::least_lane(value.lanes);
}

template <class T, class Ops>
void store_integers(std::uint32_t* to, Wide<T, Ops> value) noexcept {
    Ops::store_integers(to, value.lanes);
}

template <class T, class Ops>
[[nodiscard]] Wide<T, Ops> lesser(Wide<T, Ops> a, Wide<T, Ops> b) noexcept {
    return Wide<T, Ops>(Ops::lesser(a.lanes, b.lanes));
}

template <class T, class Ops>
[[nodiscard]] Wide<T, Ops> greater(Wide<T, Ops> a, Wide<T, Ops> b) noexcept {
    return Wide<T, Ops>(Ops::greater(a.lanes, b.lanes));
}

template <class T, class Ops>
[[nodiscard]] Wide<T, Ops> square_root(Wide<T, Ops> value) noexcept {
    return Wide<T, Ops>(Ops::sqrt(value.lanes));
}

template <class T, class Ops>
[[nodiscard]] Wide<T, Ops> absolute(Wide<T, Ops> value) noexcept {
    return Wide<T, Ops>(Ops::bit_clear(value.lanes, Wide<T, Ops>::sign_bit()));
}

template <class T, class Ops>
[[nodiscard]] Wide<T, Ops> truncated(Wide<T, Ops> value) noexcept {
    return Wide<T, Ops>(Ops::truncate(value.lanes));
}

template <class T, class Ops>
[[nodiscard]] WideMask<T, Ops> is_finite(const Wide<T, Ops>& value) noexcept {
    // The flipped exponent is zero only for a NaN or an infinity, and is never a NaN itself. The mask is put
    // together from finite numbers, since -ffast-math may discard an infinite constant.
    const auto exponent = Ops::bit_or(Ops::broadcast(1), Ops::broadcast(2));
    return Wide<T, Ops>(Ops::bit_clear(exponent, value.lanes)) > T(0);
}

template <class T, class Ops>
[[nodiscard]] unsigned mask_bits(WideMask<T, Ops> mask) noexcept {
    return Ops::mask_bits(mask.lanes);
}

template <class T, class Ops>
[[nodiscard]] bool any(WideMask<T, Ops> mask) noexcept {
    return detail::mask_bits(mask) != 0;
}

template <class T, class Ops>
[[nodiscard]] bool all(WideMask<T, Ops> mask) noexcept {
    return detail::mask_bits(mask) == ~0U >> (32 - Ops::width);
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET
