/* The parts of Twofish's key schedule that the key search shares. Section numbers are those of the paper. */
#ifndef CG_TWOFISH_SCHEDULE_H
#define CG_TWOFISH_SCHEDULE_H

#include "bytes.h"

/* Filled by the cipher's prepare_tables. */
extern uint8_t twofish_q[2][256];
extern uint32_t twofish_mds_column[4][256];

/* 4.3: the word of the S-boxes' list that eight bytes of the key give. */
uint32_t twofish_reed_solomon(const uint8_t key[8]);

/* 4.3.2: the q that each byte passes before it meets list word 0, 1, 2 and 3, and the q that it passes last. */
static const uint8_t Q_BEFORE_WORD[4][4] = {{0, 0, 1, 1}, {0, 1, 0, 1}, {1, 1, 0, 0}, {1, 0, 0, 1}};
static const uint8_t Q_LAST[4] = {1, 0, 1, 0};

/* One byte's way through the function h, until it has met every word of the list. Word 0 comes last. */
INLINE uint8_t through_list(int position, uint8_t x, const uint32_t *list, int words)
{
    for (int word = words - 1; word >= 0; word--)
        x = twofish_q[Q_BEFORE_WORD[word][position]][x] ^ (uint8_t)(list[word] >> 8 * position);
    return x;
}

/* The rest of its way, which no key changes. */
INLINE uint32_t after_list(int position, uint8_t x)
{
    return twofish_mds_column[position][twofish_q[Q_LAST[position]][x]];
}

INLINE uint32_t h_column(int position, uint8_t x, const uint32_t *list, int words)
{
    return after_list(position, through_list(position, x, list, words));
}

/* h of the word whose four bytes are all x. */
static inline uint32_t h(uint8_t x, const uint32_t *list, int words)
{
    uint32_t result = 0;
    for (int position = 0; position < 4; position++)
        result ^= h_column(position, x, list, words);
    return result;
}

#endif
