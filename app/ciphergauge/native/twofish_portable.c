/* Twofish in plain C. One block's rounds wait on each other's table reads, so several blocks go through side by
 * side, and the processor always has independent work. */
#include "twofish.h"

#define LANES 4

typedef uint32_t block[4];

INLINE uint32_t g(const twofish_schedule *s, uint32_t x)
{
    return s->g[0][x & 255] ^ s->g[1][x >> 8 & 255] ^ s->g[2][x >> 16 & 255] ^ s->g[3][x >> 24];
}

/* g of x rotated left by 8, without the rotation. */
INLINE uint32_t g_rotated(const twofish_schedule *s, uint32_t x)
{
    return s->g[1][x & 255] ^ s->g[2][x >> 8 & 255] ^ s->g[3][x >> 16 & 255] ^ s->g[0][x >> 24];
}

/* The halves take turns as source and target instead of being swapped. */
INLINE void one_round(const twofish_schedule *s, int round, block x[], int lanes, int decrypting)
{
    const int source = 2 * (round & 1), target = 2 - source;
    UNROLLED for (int lane = 0; lane < lanes; lane++) {
        uint32_t *w = x[lane];
        uint32_t t0 = g(s, w[source]), t1 = g_rotated(s, w[source + 1]);
        uint32_t f0 = t0 + t1 + s->subkey[8 + 2 * round], f1 = t0 + 2 * t1 + s->subkey[9 + 2 * round];
        w[target] = decrypting ? rotl32(w[target], 1) ^ f0 : rotr32(w[target] ^ f0, 1);
        w[target + 1] = decrypting ? rotr32(w[target + 1] ^ f1, 1) : rotl32(w[target + 1], 1) ^ f1;
    }
}

/* With a counter, its keystream is XORed into the data; without, the data itself goes through the cipher. */
INLINE void transform(const twofish_schedule *s, const uint8_t *counter, uint32_t offset, const uint8_t *in,
                      uint8_t *out, int lanes, int decrypting)
{
    const int turn = decrypting ? 2 : 0;
    const uint32_t *whiten_in = s->subkey + (decrypting ? 4 : 0), *whiten_out = s->subkey + (decrypting ? 0 : 4);
    block x[LANES];

    UNROLLED for (int lane = 0; lane < lanes; lane++)
        UNROLLED for (int i = 0; i < 4; i++) {
            uint32_t word = load_le32(counter ? counter + 4 * i : in + 16 * lane + 4 * i);
            if (counter && i == 3)
                word = swap32(swap32(word) + offset + (uint32_t)lane);
            x[lane][i ^ turn] = word ^ whiten_in[i];
        }
    UNROLLED for (int round = 0; round < 16; round++)
        one_round(s, decrypting ? 15 - round : round, x, lanes, decrypting);
    UNROLLED for (int lane = 0; lane < lanes; lane++)
        UNROLLED for (int i = 0; i < 4; i++) {
            uint32_t word = x[lane][i ^ turn ^ 2] ^ whiten_out[i];
            store_le32(out + 16 * lane + 4 * i, counter ? word ^ load_le32(in + 16 * lane + 4 * i) : word);
        }
}

#define BLOCK_SIZE 16
#include "interleave.h"

const kernel twofish_portable = {"portable", NULL, 1, NULL, encrypt_blocks, decrypt_blocks, ctr_blocks};
