/* The AES key search on 64-byte vectors. See aes_search_vector.h. */
#include "aes_search.h"
#include "x86.h"

#if X86_KERNELS
#include "avx512.h"

#undef TARGET
#define TARGET TARGET_VAES512
#define AESENC _mm512_aesenc_epi128
#define AESENCLAST _mm512_aesenclast_epi128

STEP vector every_block(const uint8_t block[16]) { return _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)block)); }
STEP vector reorder(vector v, const uint8_t order[16]) { return _mm512_shuffle_epi8(v, every_block(order)); }
STEP unsigned equal_words(vector a, vector b) { return _mm512_cmpeq_epi32_mask(a, b); }

#include "aes_search_vector.h"

const search_kernel aes_search_vaes512 = {"vaes512", has_vaes512, search};

#endif
