/* SEAL 3.0, from Rogaway and Coppersmith, "A Software-Optimized Encryption Algorithm", Journal of Cryptology 11, 1998.
 * Words are big-endian. Each index gives 4,096 bytes of keystream; then the next index follows, modulo 2^32. */
#ifndef CG_SEAL_H
#define CG_SEAL_H

#include "bytes.h"

#define SEAL_KEY_SIZE 20
#define SEAL_INDEX_SIZE 4
#define SEAL_PASS_SIZE 1024 /* what the registers give from one initialisation */
#define SEAL_PASSES 4       /* for each index */

typedef struct {
    uint32_t t[512], s[256], r[4 * SEAL_PASSES];
    uint32_t index, pass;              /* of the keystream to be made next */
    uint8_t keystream[SEAL_PASS_SIZE]; /* of a pass that the data has so far only begun */
    size_t used;                       /* bytes of that pass done; 0 between passes */
} seal_stream;

void seal_start(seal_stream *s, const uint8_t key[SEAL_KEY_SIZE], const uint8_t index[SEAL_INDEX_SIZE]);

/* Encrypts and decrypts alike. `in` and `out` are the same buffer or do not overlap. */
void seal_apply(seal_stream *s, const uint8_t *in, uint8_t *out, size_t size);

#endif
