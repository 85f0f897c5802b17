/* The steps that kernels are built from, on 32-byte vectors. avx512.h has the same names for 64 bytes. */
#if defined(CG_EMULATE)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx2.h>
#else
#include <immintrin.h>
#endif

#define TARGET TARGET_AVX2
#define STEP TARGET INLINE

typedef __m256i vector;

STEP vector load(const uint8_t *p) { return _mm256_loadu_si256((const void *)p); }
STEP vector load_twice(const uint8_t row[16]) { return _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)row)); }
STEP void store(uint8_t *p, vector v) { _mm256_storeu_si256((void *)p, v); }
STEP vector every_word(uint32_t word) { return _mm256_set1_epi32((int)word); }
STEP vector xor2(vector a, vector b) { return _mm256_xor_si256(a, b); }
STEP vector xor3(vector a, vector b, vector c) { return xor2(xor2(a, b), c); }
STEP vector add_words(vector a, vector b) { return _mm256_add_epi32(a, b); }
STEP vector rotate_left_1(vector v) { return _mm256_or_si256(add_words(v, v), _mm256_srli_epi32(v, 31)); }
STEP vector rotate_right_1(vector v) { return _mm256_or_si256(_mm256_srli_epi32(v, 1), _mm256_slli_epi32(v, 31)); }
STEP vector zip_low_words(vector a, vector b) { return _mm256_unpacklo_epi32(a, b); }
STEP vector zip_high_words(vector a, vector b) { return _mm256_unpackhi_epi32(a, b); }
STEP vector zip_low_pairs(vector a, vector b) { return _mm256_unpacklo_epi64(a, b); }
STEP vector zip_high_pairs(vector a, vector b) { return _mm256_unpackhi_epi64(a, b); }

STEP vector swap_bytes(vector v)
{
    static const uint8_t ORDER[16] = {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};
    return _mm256_shuffle_epi8(v, load_twice(ORDER));
}

/* Keeps the compiler from regrouping a chain of steps, which would need more than the 16 registers there are. */
#if defined(CG_EMULATE)
#define IN_ORDER(v) ((void)0)
#else
#define IN_ORDER(v) __asm__("" : "+x"(v))
#endif
