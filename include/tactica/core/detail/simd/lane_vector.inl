// Vectors of lanes, and the sums over them in a fixed order.

namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

/// A 2D or 3D vector in each lane of `L`.
template <class L, int Dimensions>
struct LaneVector {
    std::array<L, Dimensions> axes;

    /// Builds one from `make(axis)`, unrolled so that the axes stay in registers.
    template <class Make>
    [[nodiscard]] static TACTICA_DETAIL_INLINE LaneVector generate(const Make& make) noexcept {
        if constexpr (Dimensions == 2) {
            return {{make(std::size_t{0}), make(std::size_t{1})}};
        } else {
            return {{make(std::size_t{0}), make(std::size_t{1}), make(std::size_t{2})}};
        }
    }

    [[nodiscard]] static LaneVector zero() noexcept {
        return generate([](std::size_t) { return L(LaneScalar<L>(0)); });
    }

    template <GlmVector Vec>
    [[nodiscard]] static LaneVector broadcast(const Vec& v) noexcept {
        return generate(
            [&](std::size_t axis) { return L(static_cast<LaneScalar<L>>(v[static_cast<int>(axis)])); });
    }

    /// `columns[axis]` is an array of scalars.
    template <class ColumnList>
    [[nodiscard]] static LaneVector load(const ColumnList& columns, std::size_t index) noexcept {
        return generate([&](std::size_t axis) { return detail::load<L>(&columns[axis][index]); });
    }

    template <class ColumnList>
    void store(ColumnList& columns, std::size_t index) const noexcept {
        detail::store(&columns[0][index], axes[0]);
        detail::store(&columns[1][index], axes[1]);
        if constexpr (Dimensions == 3) detail::store(&columns[2][index], axes[2]);
    }

    L& operator[](std::size_t axis) noexcept { return axes[axis]; }
    const L& operator[](std::size_t axis) const noexcept { return axes[axis]; }

    friend TACTICA_DETAIL_TARGET TACTICA_DETAIL_INLINE LaneVector operator+(const LaneVector& a,
                                                                            const LaneVector& b) noexcept {
        return generate([&](std::size_t axis) { return a[axis] + b[axis]; });
    }
    friend TACTICA_DETAIL_TARGET TACTICA_DETAIL_INLINE LaneVector operator-(const LaneVector& a,
                                                                            const LaneVector& b) noexcept {
        return generate([&](std::size_t axis) { return a[axis] - b[axis]; });
    }
    friend TACTICA_DETAIL_TARGET TACTICA_DETAIL_INLINE LaneVector operator-(const LaneVector& a) noexcept {
        return generate([&](std::size_t axis) { return -a[axis]; });
    }
    friend TACTICA_DETAIL_TARGET TACTICA_DETAIL_INLINE LaneVector operator*(const LaneVector& a,
                                                                            L factor) noexcept {
        return generate([&](std::size_t axis) { return a[axis] * factor; });
    }
    TACTICA_DETAIL_INLINE LaneVector& operator+=(const LaneVector& other) noexcept {
        return *this = *this + other;
    }
    TACTICA_DETAIL_INLINE LaneVector& operator-=(const LaneVector& other) noexcept {
        return *this = *this - other;
    }
};

template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE L dot(const LaneVector<L, Dimensions>& a,
                                          const LaneVector<L, Dimensions>& b) noexcept {
    L sum = a[0] * b[0] + a[1] * b[1];
    if constexpr (Dimensions == 3) sum += a[2] * b[2];
    return sum;
}

template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE auto cross(const LaneVector<L, Dimensions>& a,
                                               const LaneVector<L, Dimensions>& b) noexcept {
    if constexpr (Dimensions == 2) {
        return a[0] * b[1] - a[1] * b[0];
    } else {
        return LaneVector<L, 3>{
            {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}};
    }
}

template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, Dimensions>
select(LaneMask<L> mask, const LaneVector<L, Dimensions>& if_set,
       const LaneVector<L, Dimensions>& if_clear) noexcept {
    return LaneVector<L, Dimensions>::generate(
        [&](std::size_t axis) { return detail::select(mask, if_set[axis], if_clear[axis]); });
}

template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, Dimensions>
keep(LaneMask<L> mask, const LaneVector<L, Dimensions>& v) noexcept {
    return LaneVector<L, Dimensions>::generate([&](std::size_t axis) { return detail::keep(mask, v[axis]); });
}

template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, Dimensions>
add_where(LaneMask<L> mask, const LaneVector<L, Dimensions>& sum,
          const LaneVector<L, Dimensions>& term) noexcept {
    return LaneVector<L, Dimensions>::generate(
        [&](std::size_t axis) { return detail::add_where(mask, sum[axis], term[axis]); });
}

template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L> is_finite(const LaneVector<L, Dimensions>& v) noexcept {
    LaneMask<L> finite = detail::is_finite(v[0]) && detail::is_finite(v[1]);
    if constexpr (Dimensions == 3) finite = finite && detail::is_finite(v[2]);
    return finite;
}

/// The GLM vector that a single-lane kernel's result stands for.
template <GlmVector Vec>
[[nodiscard]] Vec to_glm(const LaneVector<ScalarOf<Vec>, dimensions<Vec>>& v) noexcept {
    if constexpr (dimensions<Vec> == 2) {
        return Vec(v[0], v[1]);
    } else {
        return Vec(v[0], v[1], v[2]);
    }
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET
