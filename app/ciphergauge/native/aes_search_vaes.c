/* The AES key search on 32-byte vectors. See aes_search_vector.h. */
#include "aes_search.h"
#include "x86.h"

#if X86_KERNELS
#include "avx2.h"

#undef TARGET
#define TARGET TARGET_VAES
#define AESENC _mm256_aesenc_epi128
#define AESENCLAST _mm256_aesenclast_epi128

STEP vector every_block(const uint8_t block[16]) { return load_twice(block); }
STEP vector reorder(vector v, const uint8_t order[16]) { return _mm256_shuffle_epi8(v, every_block(order)); }
STEP unsigned equal_words(vector a, vector b) { return (unsigned)_mm256_movemask_epi8(_mm256_cmpeq_epi32(a, b)); }

#include "aes_search_vector.h"

const search_kernel aes_search_vaes = {"vaes", has_vaes, search};

#endif
