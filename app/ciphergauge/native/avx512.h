/* The steps that kernels are built from, on 64-byte vectors. avx2.h has the same names for 32 bytes. */
#if defined(CG_EMULATE)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#include <simde/x86/gfni.h>
typedef simde__mmask64 byte_mask;
#else
#include <immintrin.h>
typedef __mmask64 byte_mask;
#endif

#define TARGET TARGET_AVX512
#define STEP TARGET INLINE

typedef __m512i vector;

STEP vector load(const uint8_t *p) { return _mm512_loadu_si512(p); }
STEP void store(uint8_t *p, vector v) { _mm512_storeu_si512(p, v); }
STEP vector every_word(uint32_t word) { return _mm512_set1_epi32((int)word); }
STEP vector xor2(vector a, vector b) { return _mm512_xor_si512(a, b); }
STEP vector xor3(vector a, vector b, vector c) { return _mm512_ternarylogic_epi32(a, b, c, 0x96); }
STEP vector add_words(vector a, vector b) { return _mm512_add_epi32(a, b); }
STEP vector rotate_left_1(vector v) { return _mm512_rol_epi32(v, 1); }
STEP vector rotate_right_1(vector v) { return _mm512_ror_epi32(v, 1); }
STEP vector zip_low_words(vector a, vector b) { return _mm512_unpacklo_epi32(a, b); }
STEP vector zip_high_words(vector a, vector b) { return _mm512_unpackhi_epi32(a, b); }
STEP vector zip_low_pairs(vector a, vector b) { return _mm512_unpacklo_epi64(a, b); }
STEP vector zip_high_pairs(vector a, vector b) { return _mm512_unpackhi_epi64(a, b); }

/* For a shuffle that puts the bytes of every word in the order given, the first in the lowest byte. */
STEP vector word_order(uint32_t order)
{
    return add_words(every_word(order), _mm512_set4_epi32(0x0c0c0c0c, 0x08080808, 0x04040404, 0));
}

STEP vector swap_bytes(vector v) { return _mm512_shuffle_epi8(v, word_order(0x00010203)); }

/* A permutation reads 128 bytes of table by an index's low seven bits. Its top bit chooses between two of them. */
STEP vector look_up(const uint8_t table[256], vector index)
{
    vector low = _mm512_permutex2var_epi8(load(table), index, load(table + 64));
    vector high = _mm512_permutex2var_epi8(load(table + 128), index, load(table + 192));
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(index), low, high);
}
