/* The DES key search on AVX-512, 512 keys at once. The compiler joins pairs of gates into ternary logic. */
#include "des_search.h"
#include "x86.h"

#if X86_KERNELS
#define TARGET TARGET_AVX512
#define LANE_BITS 9
typedef uint64_t slice __attribute__((vector_size(64)));
#include "des_bitsliced.h"

const search_kernel des_search_avx512 = {"avx512", has_avx512, search};
#endif
