/* SEAL stretches its key into three tables with SHA-1's compression function, and then walks four registers through
 * them. The names are the paper's. */
#include "seal.h"

#define DIGEST_WORDS 5
#define S_START 0x1000
#define R_START 0x2000
#define PLACE 0x7fc /* a byte offset into T */

/* The paper's G: SHA-1's compression of the block `number`, 0, ..., 0, with the key as the chaining value. */
static void compress(const uint8_t *key, uint32_t number, uint32_t digest[DIGEST_WORDS])
{
    uint32_t w[16] = {number};
    for (int i = 0; i < DIGEST_WORDS; i++)
        digest[i] = load_be32(key + 4 * i);
    uint32_t a = digest[0], b = digest[1], c = digest[2], d = digest[3], e = digest[4];
    UNROLLED
    for (int t = 0; t < 80; t++) {
        if (t >= 16)
            w[t % 16] = rotl32(w[(t - 3) % 16] ^ w[(t - 8) % 16] ^ w[(t - 14) % 16] ^ w[t % 16], 1);
        const uint32_t mixed = t < 20   ? ((b & c) | (~b & d)) + 0x5a827999
                               : t < 40 ? (b ^ c ^ d) + 0x6ed9eba1
                               : t < 60 ? ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc
                                        : (b ^ c ^ d) + 0xca62c1d6;
        const uint32_t next = rotl32(a, 5) + mixed + e + w[t % 16];
        e = d, d = c, c = rotl32(b, 30), b = a, a = next;
    }
    digest[0] += a, digest[1] += b, digest[2] += c, digest[3] += d, digest[4] += e;
}

/* The paper's Gamma, from `first` on: the digests of 0, 1, 2, ... read as one row of words. */
static void fill_table(uint32_t *table, size_t size, const uint8_t *key, uint32_t first)
{
    uint32_t digest[DIGEST_WORDS];
    for (uint32_t i = first; i < first + size; i++) {
        if (i == first || i % DIGEST_WORDS == 0)
            compress(key, i / DIGEST_WORDS, digest);
        table[i - first] = digest[i % DIGEST_WORDS];
    }
    wipe(digest, sizeof digest);
}

void seal_start(seal_stream *s, const uint8_t key[SEAL_KEY_SIZE], const uint8_t index[SEAL_INDEX_SIZE])
{
    fill_table(s->t, sizeof s->t / sizeof *s->t, key, 0);
    fill_table(s->s, sizeof s->s / sizeof *s->s, key, S_START);
    fill_table(s->r, sizeof s->r / sizeof *s->r, key, R_START);
    s->index = load_be32(index);
    s->pass = 0;
    s->used = 0;
}

typedef struct {
    uint32_t a, b, c, d;
} registers;

INLINE uint32_t entry(const uint32_t *t, uint32_t place) { return *(const uint32_t *)((const uint8_t *)t + place); }

/* One round of the paper's Initialize. */
INLINE registers stir(const uint32_t *t, registers x)
{
    x.b += entry(t, x.a & PLACE), x.a = rotr32(x.a, 9);
    x.c += entry(t, x.b & PLACE), x.b = rotr32(x.b, 9);
    x.d += entry(t, x.c & PLACE), x.c = rotr32(x.c, 9);
    x.a += entry(t, x.d & PLACE), x.d = rotr32(x.d, 9);
    return x;
}

/* The eight look-ups that come before each 16 bytes of keystream. */
INLINE registers step(const uint32_t *t, registers x)
{
    uint32_t p, q;
    p = x.a & PLACE, x.b += entry(t, p), x.a = rotr32(x.a, 9), x.b ^= x.a;
    q = x.b & PLACE, x.c ^= entry(t, q), x.b = rotr32(x.b, 9), x.c += x.b;
    p = (p + x.c) & PLACE, x.d += entry(t, p), x.c = rotr32(x.c, 9), x.d ^= x.c;
    q = (q + x.d) & PLACE, x.a ^= entry(t, q), x.d = rotr32(x.d, 9), x.a += x.d;
    p = (p + x.a) & PLACE, x.b ^= entry(t, p), x.a = rotr32(x.a, 9);
    q = (q + x.b) & PLACE, x.c += entry(t, q), x.b = rotr32(x.b, 9);
    p = (p + x.c) & PLACE, x.d ^= entry(t, p), x.c = rotr32(x.c, 9);
    q = (q + x.d) & PLACE, x.a += entry(t, q), x.d = rotr32(x.d, 9);
    return x;
}

INLINE void xor_word(const uint8_t *in, uint8_t *out, size_t word, uint32_t keystream)
{
    store_le32(out + 4 * word, load_le32(in + 4 * word) ^ swap32(keystream));
}

static void apply_pass(seal_stream *s, const uint8_t *in, uint8_t *out)
{
    const uint32_t n = s->index, *r = s->r + 4 * s->pass;
    registers x = {n ^ r[0], rotr32(n, 8) ^ r[1], rotr32(n, 16) ^ r[2], rotr32(n, 24) ^ r[3]};
    x = stir(s->t, stir(s->t, x));
    uint32_t kept[2][2] = {{x.d, x.b}, {x.a, x.c}}; /* n1 and n2, n3 and n4 */
    x = stir(s->t, x);
    for (size_t i = 0; i < SEAL_PASS_SIZE / 4; i += 4) {
        x = step(s->t, x);
        xor_word(in, out, i, x.b + s->s[i]);
        xor_word(in, out, i + 1, x.c ^ s->s[i + 1]);
        xor_word(in, out, i + 2, x.d + s->s[i + 2]);
        xor_word(in, out, i + 3, x.a ^ s->s[i + 3]);
        const uint32_t *pair = kept[i / 4 % 2];
        x.a += pair[0], x.b += pair[1], x.c ^= pair[0], x.d ^= pair[1];
    }
    wipe(kept, sizeof kept);
    s->pass = (s->pass + 1) % SEAL_PASSES;
    s->index += s->pass == 0;
}

void seal_apply(seal_stream *s, const uint8_t *in, uint8_t *out, size_t size)
{
    while (size) {
        const size_t left = SEAL_PASS_SIZE - s->used, count = size < left ? size : left;
        if (count == SEAL_PASS_SIZE) {
            apply_pass(s, in, out);
        } else {
            if (!s->used)
                apply_pass(s, memset(s->keystream, 0, SEAL_PASS_SIZE), s->keystream);
            for (size_t i = 0; i < count; i++)
                out[i] = in[i] ^ s->keystream[s->used + i];
            s->used = (s->used + count) % SEAL_PASS_SIZE;
        }
        in += count, out += count, size -= count;
    }
}
