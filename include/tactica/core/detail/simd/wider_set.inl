// Compiles the kernels for one instruction set above the baseline; see each_set.inl.

// AVX-512 can fuse a multiply and an add. That is turned off even without lockstep, so that one binary gives
// the same results on every CPU. MSVC allows any intrinsic anywhere, and does not fuse them.
#if defined(__clang__)
TACTICA_DETAIL_PRAGMA(clang attribute push(__attribute__((target(TACTICA_DETAIL_FEATURES))),
                                           apply_to = function))
#pragma float_control(push)
#pragma clang fp contract(off)
#define TACTICA_DETAIL_TARGET
#elif defined(__GNUC__)
#pragma GCC push_options
TACTICA_DETAIL_PRAGMA(GCC target(TACTICA_DETAIL_FEATURES))
#pragma GCC optimize("fp-contract=off")
#define TACTICA_DETAIL_TARGET __attribute__((target(TACTICA_DETAIL_FEATURES), optimize("fp-contract=off")))
#else
#define TACTICA_DETAIL_TARGET
#endif

#ifdef TACTICA_DETAIL_MODULE
// This set's lanes hide the baseline's from the module's kernels.
namespace TACTICA_NAMESPACE::TACTICA_DETAIL_MODULE::detail::TACTICA_DETAIL_SET {
namespace lanes = tactica::detail::TACTICA_DETAIL_SET;
using lanes::LaneMask, lanes::LaneScalar, lanes::LaneTraits, lanes::LaneVector, lanes::Lanes, lanes::Native,
    lanes::Wide, lanes::absolute, lanes::add_where, lanes::all, lanes::any, lanes::compress_indices,
    lanes::cross, lanes::dot, lanes::greater, lanes::is_finite, lanes::keep, lanes::lane_count,
    lanes::lane_numbers, lanes::least_lane, lanes::lesser, lanes::load, lanes::load_quads, lanes::mask_bits,
    lanes::offset_indices, lanes::select, lanes::square_root, lanes::store, lanes::store_integers,
    lanes::to_glm, lanes::truncated;
using namespace tactica::TACTICA_DETAIL_MODULE::detail;
namespace detail = TACTICA_DETAIL_SET;
} // namespace TACTICA_NAMESPACE::TACTICA_DETAIL_MODULE::detail::TACTICA_DETAIL_SET
#endif

#define TACTICA_DETAIL_IS_WIDER
#include TACTICA_DETAIL_KERNELS
#undef TACTICA_DETAIL_IS_WIDER

#if defined(__clang__)
#pragma float_control(pop)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

#undef TACTICA_DETAIL_SET
#undef TACTICA_DETAIL_REGISTERS
#undef TACTICA_DETAIL_FEATURES
#undef TACTICA_DETAIL_TARGET
