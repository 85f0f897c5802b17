/* The DES key search, bitsliced (Biham, "A Fast New DES Implementation in Software", 1997).
 *
 * A slice holds one bit of the cipher's state for many keys, a key in each lane. The permutations and the key
 * schedule then only choose which slice to read, and an S-box is a circuit of logic gates that serves all lanes.
 * The lanes of a batch take every value of the range's last bits, and the bits before those count the batches.
 *
 * Round 15 already gives half of the ciphertext, so its S-boxes are checked one by one. Each rules out 15 keys in 16,
 * and a batch is usually dropped after two or three.
 *
 * The including file defines TARGET, LANE_BITS, and `slice`: 2^LANE_BITS bits that take C's bitwise operators. */
#define STEP TARGET INLINE
#define LANES (1u << LANE_BITS)
#define WORDS (LANES / 64)

#include "des_circuits.h"

typedef struct {
    slice key[1 + 64]; /* by the standard's numbers */
    slice plaintext[2][32], ciphertext[2][32], block[2][32]; /* the halves, inside the initial permutation */
    slice ruled_out;
} batch;

/* The inverse of the permutation P: the bit of the half that each output of each S-box goes to. */
static const uint8_t DESTINATIONS[8][4] = {
    {9, 17, 23, 31}, {13, 28, 2, 18},  {24, 16, 30, 6}, {26, 20, 10, 1},
    {8, 14, 25, 3},  {4, 29, 11, 19}, {32, 12, 22, 7}, {5, 27, 15, 21},
};

STEP void fill(slice *s, unsigned bit) { memset(s, bit ? 0xff : 0, sizeof *s); }
STEP unsigned bit_of(const uint8_t *bytes, unsigned n) { return bytes[(n - 1) / 8] >> (7 - (n - 1) % 8) & 1; }

/* The slice of the key that holds a bit of the place, counted from the right. Every eighth bit is parity. */
STEP slice *place_bit(batch *b, unsigned bit) { return &b->key[63 - bit - bit / 7]; }

/* Gives each lane that bit of its own number. */
STEP void number_lanes(slice *s, unsigned bit)
{
    static const uint64_t IN_A_WORD[6] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                          0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};
    uint64_t words[WORDS];
    for (unsigned i = 0; i < WORDS; i++)
        words[i] = bit < 6 ? IN_A_WORD[bit] : (64 * i >> bit & 1) * UINT64_MAX;
    memcpy(s, words, sizeof words);
}

/* In a range smaller than a batch the later lanes repeat the earlier, so the first lane that fits is in the range. */
STEP void begin(batch *b, const key_range *range)
{
    for (unsigned i = 0; i < 64; i++) {
        fill(&b->key[i + 1], bit_of(range->key, i + 1));
        fill(&b->plaintext[i / 32][i % 32], bit_of(range->plaintext, des_initial_permutation[i]));
        /* The halves change places after the last round. */
        fill(&b->ciphertext[1 - i / 32][i % 32], bit_of(range->ciphertext, des_initial_permutation[i]));
    }
    for (unsigned bit = 0; bit < range->bits; bit++)
        if (bit < LANE_BITS)
            number_lanes(place_bit(b, bit), bit);
        else
            fill(place_bit(b, bit), 0);
}

/* Adds one batch to the place in every lane. `first` is the place that the first lane then has. */
STEP void advance(batch *b, uint64_t first)
{
    unsigned bit = LANE_BITS;
    for (; !(first >> bit & 1); bit++)
        fill(place_bit(b, bit), 0);
    fill(place_bit(b, bit), 1);
}

STEP int all_ruled_out(const batch *b)
{
    uint64_t words[WORDS], all = UINT64_MAX;
    memcpy(words, &b->ruled_out, sizeof words);
    for (unsigned i = 0; i < WORDS; i++)
        all &= words[i];
    return all == UINT64_MAX;
}

STEP unsigned first_lane_left(const batch *b)
{
    uint64_t words[WORDS];
    memcpy(words, &b->ruled_out, sizeof words);
    unsigned lane = 0;
    while (words[lane / 64] >> lane % 64 & 1)
        lane++;
    return lane;
}

/* The expansion E gives each S-box four bits of the half and their two neighbours. */
STEP void expand(const batch *b, int round, int box, slice in[6])
{
    UNROLLED for (int i = 0; i < 6; i++)
        in[i] = b->block[~round & 1][(4 * box + 31 + i) % 32] ^ b->key[des_round_key_bits[round][6 * box + i]];
}

/* The halves stay where they are and take turns. Returns whether any key may still fit. */
STEP int mix(batch *b, int round, int box, const slice out[4])
{
    slice *half = b->block[round & 1];
    UNROLLED for (int i = 0; i < 4; i++)
        half[DESTINATIONS[box][i] - 1] ^= out[i];
    if (round < DES_ROUNDS - 2)
        return 1;
    UNROLLED for (int i = 0; i < 4; i++)
        b->ruled_out |= half[DESTINATIONS[box][i] - 1] ^ b->ciphertext[round & 1][DESTINATIONS[box][i] - 1];
    return !all_ruled_out(b);
}

#define THROUGH_BOX(n) (expand(b, round, n - 1, in), s##n(in, out), mix(b, round, n - 1, out))

STEP int any_key_fits(batch *b)
{
    for (int half = 0; half < 2; half++)
        UNROLLED for (int i = 0; i < 32; i++)
            b->block[half][i] = b->plaintext[half][i];
    fill(&b->ruled_out, 0);
    for (int round = 0; round < DES_ROUNDS; round++) {
        slice in[6], out[4];
        if (!(THROUGH_BOX(1) && THROUGH_BOX(2) && THROUGH_BOX(3) && THROUGH_BOX(4) &&
              THROUGH_BOX(5) && THROUGH_BOX(6) && THROUGH_BOX(7) && THROUGH_BOX(8)))
            return 0;
    }
    return 1;
}

TARGET static int64_t search(const key_range *range)
{
    batch b;
    begin(&b, range);
    int64_t place = NOT_FOUND;
    for (uint64_t first = 0; place == NOT_FOUND && !(first >> range->bits); first += LANES) {
        if (first)
            advance(&b, first);
        if (any_key_fits(&b))
            place = (int64_t)(first + first_lane_left(&b));
    }
    wipe(&b, sizeof b);
    return place;
}
