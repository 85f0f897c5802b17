/* The entry points of a portable kernel, built on the LANES, BLOCK_SIZE and transform() of the file that includes
 * this. Each call of transform() has constant arguments, so the compiler makes a straight-line copy for each. */

INLINE void all_blocks(const void *schedule, const uint8_t *counter, const uint8_t *in, uint8_t *out, size_t blocks,
                       int decrypting)
{
    size_t done = 0;
    for (; blocks - done >= LANES; done += LANES)
        transform(schedule, counter, (uint32_t)done, in + BLOCK_SIZE * done, out + BLOCK_SIZE * done, LANES, decrypting);
    for (; done < blocks; done++)
        transform(schedule, counter, (uint32_t)done, in + BLOCK_SIZE * done, out + BLOCK_SIZE * done, 1, decrypting);
}

static void encrypt_blocks(const void *schedule, const uint8_t *in, uint8_t *out, size_t blocks)
{
    all_blocks(schedule, NULL, in, out, blocks, 0);
}

static void decrypt_blocks(const void *schedule, const uint8_t *in, uint8_t *out, size_t blocks)
{
    all_blocks(schedule, NULL, in, out, blocks, 1);
}

static void ctr_blocks(const void *schedule, const uint8_t *counter, const uint8_t *in, uint8_t *out, size_t blocks)
{
    uint8_t first[BLOCK_SIZE]; /* a copy, which the compiler knows to be neither NULL nor part of `out` */
    memcpy(first, counter, BLOCK_SIZE);
    all_blocks(schedule, first, in, out, blocks, 0);
}
