/* The key search for Twofish, without the 4 KiB of tables that the cipher builds for each key.
 *
 * The searched bytes reach the S-boxes only through word 0 of their list, which a byte meets last. So an S-box is a
 * table that the whole range shares, an XOR with a byte of that word, and a table that no key changes.
 *
 * Keys are taken in runs of 256 that differ in their last byte. The Reed-Solomon code is linear, and h is an XOR of
 * four columns of which that byte meets one, so what it changes is the same in every run and is tabulated once. */
#include "search_places.h"
#include "twofish_schedule.h"

#define SUBKEY_PAIRS 20
#define RUN 256
#define LANES 2 /* keys interleaved */

/* All that the rounds need of the searched bytes. */
typedef struct {
    uint32_t sbox_word;
    uint32_t b[SUBKEY_PAIRS]; /* 4.3.4's B */
} key_part;

typedef struct {
    uint32_t plaintext[4], ciphertext[4];
    uint32_t a[SUBKEY_PAIRS]; /* 4.3.4's A */
    uint8_t before_sbox_word[4][256];
    key_part of_run;            /* of the run's key that ends in a zero byte */
    key_part of_last_byte[RUN]; /* to be XORed with it */
} search_tables;

static uint32_t after_sbox_word[4][256];

static void prepare_tables(void)
{
    for (int position = 0; position < 4; position++)
        for (int x = 0; x < 256; x++)
            after_sbox_word[position][x] = after_list(position, (uint8_t)x);
}

static void derive_part(key_part *part, const key_range *range, uint32_t tail)
{
    const int words = (int)range->key_size / 8;
    uint8_t last_eight[8];
    uint32_t odd[4];
    memcpy(last_eight, range->key + range->key_size - 8, 4);
    store_be32(last_eight + 4, tail);
    for (int i = 0; i < words; i++)
        odd[i] = i == words - 1 ? swap32(tail) : load_le32(range->key + 8 * i + 4);
    part->sbox_word = twofish_reed_solomon(last_eight);
    for (int pair = 0; pair < SUBKEY_PAIRS; pair++)
        part->b[pair] = rotl32(h((uint8_t)(2 * pair + 1), odd, words), 8);
}

static void tabulate_known_bytes(search_tables *t, const key_range *range)
{
    const int words = (int)range->key_size / 8;
    uint32_t even[4], sbox[4] = {0};
    for (int i = 0; i < words; i++)
        even[i] = load_le32(range->key + 8 * i);
    for (int i = 0; i < words - 1; i++)
        sbox[words - 1 - i] = twofish_reed_solomon(range->key + 8 * i);
    for (int pair = 0; pair < SUBKEY_PAIRS; pair++)
        t->a[pair] = h((uint8_t)(2 * pair), even, words);
    for (int position = 0; position < 4; position++) {
        t->plaintext[position] = load_le32(range->plaintext + 4 * position);
        t->ciphertext[position] = load_le32(range->ciphertext + 4 * position);
        for (int x = 0; x < 256; x++)
            t->before_sbox_word[position][x] = through_list(position, (uint8_t)x, sbox, words);
    }
}

static void tabulate_last_byte(search_tables *t, const key_range *range)
{
    key_part zero;
    derive_part(&zero, range, 0);
    for (uint32_t last = 0; last < RUN; last++) {
        key_part *change = &t->of_last_byte[last];
        derive_part(change, range, last);
        change->sbox_word ^= zero.sbox_word;
        for (int pair = 0; pair < SUBKEY_PAIRS; pair++)
            change->b[pair] ^= zero.b[pair];
    }
}

INLINE uint32_t subkey(const search_tables *t, const key_part *change, int pair, int second)
{
    uint32_t a = t->a[pair], b = t->of_run.b[pair] ^ change->b[pair];
    return second ? rotl32(a + 2 * b, 9) : a + b;
}

INLINE uint32_t g(const search_tables *t, uint32_t sbox_word, uint32_t x)
{
    uint32_t result = 0;
    UNROLLED for (int position = 0; position < 4; position++) {
        unsigned before = t->before_sbox_word[position][x >> 8 * position & 255];
        result ^= after_sbox_word[position][before ^ (sbox_word >> 8 * position & 255)];
    }
    return result;
}

/* 4.1, without the swap of halves. */
INLINE void one_round(const search_tables *t, const key_part *change, int round, const uint32_t from[2], uint32_t to[2])
{
    uint32_t sbox_word = t->of_run.sbox_word ^ change->sbox_word;
    uint32_t t0 = g(t, sbox_word, from[0]), t1 = g(t, sbox_word, rotl32(from[1], 8));
    to[0] = rotr32(to[0] ^ (t0 + t1 + subkey(t, change, 4 + round, 0)), 1);
    to[1] = rotl32(to[1], 1) ^ (t0 + 2 * t1 + subkey(t, change, 4 + round, 1));
}

INLINE void encrypt_lanes(const search_tables *t, const key_part *changes, uint32_t blocks[LANES][4])
{
    UNROLLED for (int lane = 0; lane < LANES; lane++)
        UNROLLED for (int i = 0; i < 4; i++)
            blocks[lane][i] = t->plaintext[i] ^ subkey(t, changes + lane, i / 2, i % 2);
    for (int round = 0; round < 16; round += 2) {
        UNROLLED for (int lane = 0; lane < LANES; lane++)
            one_round(t, changes + lane, round, blocks[lane], blocks[lane] + 2);
        UNROLLED for (int lane = 0; lane < LANES; lane++)
            one_round(t, changes + lane, round + 1, blocks[lane] + 2, blocks[lane]);
    }
}

INLINE int whitens_to_ciphertext(const search_tables *t, const key_part *change, const uint32_t block[4])
{
    UNROLLED for (int i = 0; i < 4; i++)
        if ((block[i ^ 2] ^ subkey(t, change, 2 + i / 2, i % 2)) != t->ciphertext[i])
            return 0;
    return 1;
}

/* The least last byte from `first` to before `end` that fits, or NOT_FOUND. */
static int search_run(const search_tables *t, int first, int end)
{
    for (int batch = first - first % LANES; batch < end; batch += LANES) {
        uint32_t blocks[LANES][4];
        encrypt_lanes(t, t->of_last_byte + batch, blocks);
        UNROLLED for (int lane = 0; lane < LANES; lane++) {
            int last = batch + lane;
            if (whitens_to_ciphertext(t, t->of_last_byte + last, blocks[lane]) && first <= last && last < end)
                return last;
        }
    }
    return NOT_FOUND;
}

static int64_t search(const key_range *range)
{
    search_tables t;
    tabulate_known_bytes(&t, range);
    tabulate_last_byte(&t, range);
    /* A range of under 8 bits is a part of one run. */
    const int first = (int)(tail_at(range, 0) % RUN), count = places_in(range) < RUN ? (int)places_in(range) : RUN;
    for (int64_t place = 0; place < places_in(range); place += RUN) {
        derive_part(&t.of_run, range, tail_at(range, place) / RUN * RUN);
        int last = search_run(&t, first, first + count);
        if (last != NOT_FOUND)
            return place + last - first;
    }
    return NOT_FOUND;
}

static const search_kernel PORTABLE = {"portable", NULL, search};
static const search_kernel *const KERNELS[] = {&PORTABLE, NULL};

const key_search twofish_search = {"twofish", 16, 16, 32, 8, prepare_tables, KERNELS};
