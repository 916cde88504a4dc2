// A game's own file, which never includes Tactica and fuses on purpose. Lockstep must leave it its
// instructions.

#include <immintrin.h>

#ifdef __FMA__
__m256 scale_and_shift(__m256 values, __m256 scale, __m256 shift) {
    return _mm256_fmadd_ps(values, scale, shift);
}
#elif defined(__AVX512F__)
__m512 scale_and_shift(__m512 values, __m512 scale, __m512 shift) {
    return _mm512_fmadd_ps(values, scale, shift);
}
#elif !defined(__clang_analyzer__)
#error "lockstep took the game's instructions away"
#endif
