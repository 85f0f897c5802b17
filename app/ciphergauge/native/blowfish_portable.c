/* Blowfish in plain C, several blocks side by side for the reason given in twofish_portable.c. */
#include "blowfish.h"

#define LANES 6

/* With a counter, its keystream is XORed into the data; without, the data itself goes through the cipher. */
INLINE void transform(const blowfish_schedule *k, const uint8_t *counter, uint32_t offset, const uint8_t *in,
                      uint8_t *out, int lanes, int decrypting)
{
    uint32_t x[LANES][2];
    UNROLLED for (int lane = 0; lane < lanes; lane++) {
        x[lane][0] = load_be32(counter ? counter : in + 8 * lane);
        x[lane][1] = counter ? load_be32(counter + 4) + offset + (uint32_t)lane : load_be32(in + 8 * lane + 4);
    }
    blowfish_rounds(k, x, lanes, decrypting);
    UNROLLED for (int lane = 0; lane < lanes; lane++)
        UNROLLED for (int i = 0; i < 2; i++)
            store_be32(out + 8 * lane + 4 * i, counter ? x[lane][i] ^ load_be32(in + 8 * lane + 4 * i) : x[lane][i]);
}

#define BLOCK_SIZE 8
#include "interleave.h"

const kernel blowfish_portable = {"portable", NULL, 1, NULL, encrypt_blocks, decrypt_blocks, ctr_blocks};
