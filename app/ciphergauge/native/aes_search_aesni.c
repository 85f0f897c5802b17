/* The AES key search on 16-byte vectors. See aes_search_vector.h. */
#include "aes_search.h"
#include "x86.h"

#if X86_KERNELS
#if defined(CG_EMULATE)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/ssse3.h>
#else
#include <immintrin.h>
#endif

#define TARGET TARGET_AESNI
#define STEP TARGET INLINE
#define AESENC _mm_aesenc_si128
#define AESENCLAST _mm_aesenclast_si128

typedef __m128i vector;

STEP vector load(const uint8_t *p) { return _mm_loadu_si128((const void *)p); }
STEP vector every_word(uint32_t word) { return _mm_set1_epi32((int)word); }
STEP vector xor2(vector a, vector b) { return _mm_xor_si128(a, b); }
STEP vector add_words(vector a, vector b) { return _mm_add_epi32(a, b); }
STEP vector zip_low_words(vector a, vector b) { return _mm_unpacklo_epi32(a, b); }
STEP vector zip_high_words(vector a, vector b) { return _mm_unpackhi_epi32(a, b); }
STEP vector zip_low_pairs(vector a, vector b) { return _mm_unpacklo_epi64(a, b); }
STEP vector zip_high_pairs(vector a, vector b) { return _mm_unpackhi_epi64(a, b); }
#if defined(CG_EMULATE)
STEP void store(uint8_t *p, vector v) { _mm_storeu_si128((void *)p, v); }
#endif

STEP vector every_block(const uint8_t block[16]) { return load(block); }
STEP vector reorder(vector v, const uint8_t order[16]) { return _mm_shuffle_epi8(v, load(order)); }
STEP unsigned equal_words(vector a, vector b) { return (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi32(a, b)); }

#include "aes_search_vector.h"

const search_kernel aes_search_aesni = {"aesni", has_aesni, search};

#endif
