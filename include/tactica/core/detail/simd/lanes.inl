// The lane type of one instruction set, and all that works on it.

#include TACTICA_DETAIL_REGISTERS

namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

#ifdef TACTICA_DETAIL_IS_WIDER
// The overloads below would otherwise hide those for plain numbers and GLM's vectors.
using tactica::detail::absolute, tactica::detail::add_where, tactica::detail::all, tactica::detail::any,
    tactica::detail::cross, tactica::detail::dot, tactica::detail::greater, tactica::detail::is_finite,
    tactica::detail::keep, tactica::detail::least_lane, tactica::detail::lesser, tactica::detail::mask_bits,
    tactica::detail::select, tactica::detail::square_root, tactica::detail::store,
    tactica::detail::store_integers, tactica::detail::truncated;
using namespace tactica::detail;
namespace detail = TACTICA_DETAIL_SET;
#endif

template <class L>
struct LaneTraits {
    using Scalar = L;
    using Mask = bool;
    static constexpr std::size_t width = 1;

    static L load(const L* from) noexcept { return *from; }
};

template <class L>
using LaneScalar = typename LaneTraits<L>::Scalar;
template <class L>
using LaneMask = typename LaneTraits<L>::Mask;
template <class L>
inline constexpr std::size_t lane_count = LaneTraits<L>::width;

/// Needs no alignment.
template <class L>
[[nodiscard]] L load(const LaneScalar<L>* from) noexcept {
    return LaneTraits<L>::load(from);
}

/// 0 in the first lane, 1 in the next, and so on.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L lane_numbers() noexcept {
    return detail::load<L>(first_whole_numbers.data());
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET

#include <tactica/core/detail/simd/wide.inl>

namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

#ifdef TACTICA_DETAIL_SCALAR
template <class T>
using Lanes = T;
#else
template <class T>
using Lanes = Wide<T, Native<T>>;

// These lay the types out here, where this set's registers exist. GCC would otherwise do it at the end of the
// file, take them for plain bytes, and clear the upper lanes of one that a function returns.
static_assert(sizeof(Lanes<float>) == sizeof(Lanes<double>));
static_assert(sizeof(WideMask<float, Native<float>>) >= sizeof(WideMask<double, Native<double>>));
#endif

/// Writes `first + lane` for each lane whose bit is set, and one number per lane in all. Returns how many are
/// set. AVX-512 has an overload of its own.
template <class = void>
TACTICA_DETAIL_INLINE std::size_t compress_indices(std::uint32_t* to, std::uint32_t first,
                                                   unsigned bits) noexcept {
    detail::offset_indices(to, set_lanes.lanes[bits].data(), first);
    return set_lanes.counts[bits];
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET

#include <tactica/core/detail/simd/lane_vector.inl>
#include <tactica/core/detail/simd/quads.inl>
