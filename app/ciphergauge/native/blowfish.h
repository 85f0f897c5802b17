/* Blowfish: Schneier, "Description of a New Variable-Length Key, 64-Bit Block Cipher (Blowfish)" (1993). */
#ifndef CG_BLOWFISH_H
#define CG_BLOWFISH_H

#include "kernel.h"

typedef struct {
    uint32_t s[4][256];
    uint8_t s_planes[4][4][256]; /* for the vector kernel: each byte of each S-box as a table of its own */
    uint32_t p[18];
    uint32_t p_planes[18][4]; /* and each byte of P, four times over */
} blowfish_schedule;

extern const block_cipher blowfish;
extern const kernel blowfish_portable, blowfish_avx512;

/* The schedule before its encryptions: the digits of pi, with the key repeated over P. */
void blowfish_begin_schedule(blowfish_schedule *schedule, const uint8_t *key, size_t size);

INLINE uint32_t blowfish_f(const blowfish_schedule *k, uint32_t x)
{
    return ((k->s[0][x >> 24] + k->s[1][x >> 16 & 255]) ^ k->s[2][x >> 8 & 255]) + k->s[3][x & 255];
}

/* All rounds on `lanes` blocks side by side. Each is a left and a right word, before and after. */
INLINE void blowfish_rounds(const blowfish_schedule *k, uint32_t x[][2], int lanes, int decrypting)
{
    UNROLLED for (int lane = 0; lane < lanes; lane++)
        x[lane][0] ^= k->p[decrypting ? 17 : 0];
    UNROLLED for (int round = 1; round <= 16; round++)
        UNROLLED for (int lane = 0; lane < lanes; lane++)
            x[lane][round & 1] ^= k->p[decrypting ? 17 - round : round] ^ blowfish_f(k, x[lane][~round & 1]);
    UNROLLED for (int lane = 0; lane < lanes; lane++) {
        uint32_t left = x[lane][1] ^ k->p[decrypting ? 0 : 17];
        x[lane][1] = x[lane][0];
        x[lane][0] = left;
    }
}

#endif
