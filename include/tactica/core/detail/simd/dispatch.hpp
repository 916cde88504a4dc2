#pragma once

// Picks the copy of a kernel that suits this CPU; each_set.inl says where the copies come from.
// `TACTICA_DETAIL_DISPATCH(kernel<Arguments>)(values)` calls a kernel of the enclosing module.

#include <tactica/core/detail/simd/cpu.hpp>

#ifdef TACTICA_DETAIL_DISPATCHES

#include <immintrin.h>

#include <utility>

#define TACTICA_DETAIL_PRAGMA(...) TACTICA_DETAIL_PRAGMA_TEXT(__VA_ARGS__)
#define TACTICA_DETAIL_PRAGMA_TEXT(...) _Pragma(#__VA_ARGS__)

#define TACTICA_DETAIL_DISPATCH(...)                                                                         \
    tactica::detail::ChosenKernel(&detail::__VA_ARGS__, &detail::avx2::__VA_ARGS__,                          \
                                  &detail::avx512::__VA_ARGS__)

/// For a kernel that works on blocks of eight, and so runs on AVX2 where there is AVX-512.
#define TACTICA_DETAIL_DISPATCH_8(...)                                                                       \
    tactica::detail::ChosenKernel(&detail::__VA_ARGS__, &detail::avx2::__VA_ARGS__,                          \
                                  &detail::avx2::__VA_ARGS__)

namespace TACTICA_NAMESPACE::detail {

#ifdef __AVX2__
inline namespace avx2 {
#else
namespace avx2 {
#endif

/// SSE2 code runs slowly until this is done. MSVC never does it unasked, and GCC only from -O2.
#if defined(__GNUC__) || defined(__clang__)
__attribute__((target("avx")))
#endif
inline void
clear_upper_halves() noexcept {
    _mm256_zeroupper();
}

} // namespace avx2

template <class Function>
class ChosenKernel {
public:
    TACTICA_DETAIL_INLINE ChosenKernel(Function* baseline, Function* on_avx2, Function* on_avx512) noexcept
        : set_(detail::widest_allowed()), kernel_(set_ == InstructionSet::avx512 ? on_avx512
                                                  : set_ == InstructionSet::avx2 ? on_avx2
                                                                                 : baseline) {}

    ChosenKernel(const ChosenKernel&) = delete;
    ChosenKernel& operator=(const ChosenKernel&) = delete;

    TACTICA_DETAIL_INLINE ~ChosenKernel() {
        if (set_ != InstructionSet::sse2) avx2::clear_upper_halves();
    }

    template <class... Arguments>
    TACTICA_DETAIL_INLINE decltype(auto) operator()(Arguments&&... arguments) const {
        return kernel_(std::forward<Arguments>(arguments)...);
    }

private:
    InstructionSet set_;
    Function* kernel_;
};

} // namespace TACTICA_NAMESPACE::detail

#else

#define TACTICA_DETAIL_DISPATCH(...) (detail::__VA_ARGS__)
#define TACTICA_DETAIL_DISPATCH_8(...) (detail::__VA_ARGS__)

#endif
