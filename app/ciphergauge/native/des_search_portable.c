/* The DES key search in plain C, 64 keys at once. */
#include "des_search.h"

#define TARGET
#define LANE_BITS 6
typedef uint64_t slice;
#include "des_bitsliced.h"

const search_kernel des_search_portable = {"portable", NULL, search};
