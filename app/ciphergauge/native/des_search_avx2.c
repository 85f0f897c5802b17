/* The DES key search on AVX2, 256 keys at once. */
#include "des_search.h"
#include "x86.h"

#if X86_KERNELS
#define TARGET TARGET_AVX2
#define LANE_BITS 8
typedef uint64_t slice __attribute__((vector_size(32)));
#include "des_bitsliced.h"

const search_kernel des_search_avx2 = {"avx2", has_avx2, search};
#endif
