/* The entry points of a vector kernel, built on the BLOCK_SIZE, VECTORS and transform() of the file that includes
 * this. transform() takes one batch of blocks as they lie in memory, and leaves them so. */

#define BATCH (VECTORS * sizeof(vector) / BLOCK_SIZE)

STEP void all_batches(const void *schedule, const uint8_t *in, uint8_t *out, size_t blocks, int decrypting)
{
    for (; blocks; blocks -= BATCH, in += BATCH * BLOCK_SIZE, out += BATCH * BLOCK_SIZE) {
        vector v[VECTORS];
        UNROLLED for (size_t i = 0; i < VECTORS; i++)
            v[i] = load(in + i * sizeof(vector));
        transform(schedule, v, decrypting);
        UNROLLED for (size_t i = 0; i < VECTORS; i++)
            store(out + i * sizeof(vector), v[i]);
    }
}

TARGET static void encrypt_blocks(const void *schedule, const uint8_t *in, uint8_t *out, size_t blocks)
{
    all_batches(schedule, in, out, blocks, 0);
}

TARGET static void decrypt_blocks(const void *schedule, const uint8_t *in, uint8_t *out, size_t blocks)
{
    all_batches(schedule, in, out, blocks, 1);
}

TARGET static void ctr_blocks(const void *schedule, const uint8_t *counter, const uint8_t *in, uint8_t *out,
                              size_t blocks)
{
    /* A vector of consecutive counters, and what takes it to the next, are kept with their words' bytes swapped. */
    uint8_t first[sizeof(vector)], stride[sizeof(vector)] = {0};
    for (size_t at = 0, last = BLOCK_SIZE - 4; at < sizeof(vector); at += BLOCK_SIZE) {
        memcpy(first + at, counter, BLOCK_SIZE);
        store_be32(first + at + last, load_be32(counter + last) + (uint32_t)(at / BLOCK_SIZE));
        store_be32(stride + at + last, sizeof(vector) / BLOCK_SIZE);
    }
    vector counters = swap_bytes(load(first)), step = swap_bytes(load(stride));

    for (; blocks; blocks -= BATCH, in += BATCH * BLOCK_SIZE, out += BATCH * BLOCK_SIZE) {
        vector v[VECTORS];
        UNROLLED for (size_t i = 0; i < VECTORS; i++, counters = add_words(counters, step))
            v[i] = swap_bytes(counters);
        transform(schedule, v, 0);
        UNROLLED for (size_t i = 0; i < VECTORS; i++)
            store(out + i * sizeof(vector), xor2(v[i], load(in + i * sizeof(vector))));
    }
}
