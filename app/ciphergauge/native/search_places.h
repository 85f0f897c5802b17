/* Places in a range, for ciphers whose keys end in 32 bits that all count. */
#ifndef CG_SEARCH_PLACES_H
#define CG_SEARCH_PLACES_H

#include "search.h"

INLINE int64_t places_in(const key_range *range) { return (int64_t)1 << range->bits; }

/* The last four bytes of the key at a place, as a big-endian number. */
INLINE uint32_t tail_at(const key_range *range, int64_t place)
{
    return (uint32_t)((load_be32(range->key + range->key_size - 4) & -places_in(range)) + place);
}

#endif
