/* The Blowfish key search. A key's schedule is 521 encryptions in one chain, and each round waits for its own table
 * look-ups, so one key leaves the processor mostly idle. Several keys' schedules are therefore made side by side: as
 * many as keep their 4 kB of S-boxes in the first-level cache and their blocks in registers. */
#include "blowfish.h"
#include "search_places.h"

#define LANES 5
#define LEAST_KEY_SIZE 4
#define MOST_KEY_SIZE 56

/* Unlike blowfish_rounds, each lane has a schedule of its own. Unrolling all sixteen rounds is slower here. */
INLINE void encrypt_lanes(const blowfish_schedule k[LANES], uint32_t x[LANES][2])
{
    UNROLLED for (int lane = 0; lane < LANES; lane++)
        x[lane][0] ^= k[lane].p[0];
    for (int round = 1; round <= 16; round += 2)
        UNROLLED for (int half = 0; half < 2; half++)
            UNROLLED for (int lane = 0; lane < LANES; lane++)
                x[lane][!half] ^= k[lane].p[round + half] ^ blowfish_f(&k[lane], x[lane][half]);
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        uint32_t left = x[lane][1] ^ k[lane].p[17];
        x[lane][1] = x[lane][0];
        x[lane][0] = left;
    }
}

/* The word that the schedule replaces `index`th: P's first, then the S-boxes' in order. */
INLINE uint32_t *word_at(blowfish_schedule *k, unsigned index)
{
    return index < 18 ? &k->p[index] : &k->s[(index - 18) / 256][(index - 18) % 256];
}

static void finish_schedules(blowfish_schedule k[LANES])
{
    uint32_t chain[LANES][2] = {{0}};
    for (unsigned index = 0; index < 18 + 4 * 256; index += 2) {
        encrypt_lanes(k, chain);
        UNROLLED for (int lane = 0; lane < LANES; lane++) {
            uint32_t *words = word_at(&k[lane], index);
            words[0] = chain[lane][0];
            words[1] = chain[lane][1];
        }
    }
}

static int fits(const blowfish_schedule *k, const key_range *range)
{
    uint32_t x[1][2] = {{load_be32(range->plaintext), load_be32(range->plaintext + 4)}};
    blowfish_rounds(k, x, 1, 0);
    return x[0][0] == load_be32(range->ciphertext) && x[0][1] == load_be32(range->ciphertext + 4);
}

static int64_t search(const key_range *range)
{
    blowfish_schedule schedules[LANES];
    uint8_t key[MOST_KEY_SIZE], *last_word = key + range->key_size - 4;
    memcpy(key, range->key, range->key_size);
    const int64_t last_place = places_in(range) - 1;

    int64_t place = NOT_FOUND;
    for (int64_t first = 0; place == NOT_FOUND && first <= last_place; first += LANES) {
        /* Lanes past the end of the range start it again, with keys that have been tried before them. */
        for (int lane = 0; lane < LANES; lane++) {
            store_be32(last_word, tail_at(range, (first + lane) & last_place));
            blowfish_begin_schedule(&schedules[lane], key, range->key_size);
        }
        finish_schedules(schedules);
        for (int lane = 0; place == NOT_FOUND && lane < LANES; lane++)
            if (fits(&schedules[lane], range))
                place = first + lane;
    }
    wipe(key, sizeof key);
    wipe(schedules, sizeof schedules);
    return place;
}

static const search_kernel PORTABLE = {"portable", NULL, search};
static const search_kernel *const KERNELS[] = {&PORTABLE, NULL};

const key_search blowfish_search = {"blowfish", 8, LEAST_KEY_SIZE, MOST_KEY_SIZE, 1, NULL, KERNELS};
