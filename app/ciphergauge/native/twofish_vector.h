/* Twofish on as many blocks as a vector has bytes, for the kernel that includes this.
 *
 * Additions and rotations want whole words, so four vectors hold one word of every block. Tables can be read only a
 * byte at a time, so for g those four are turned into four planes, each with one byte of every word, and back. The
 * kernel supplies to_planes(), to_words(), substitute(), twice() and five_times().
 *
 * Its S-boxes give z = y / 4, in the field of the MDS matrix, where the specification's give y. The matrix's entries
 * 01, 5B and EF then become 4, 5 and 7, and each row is 5 times the sum of all four z, plus one z, plus twice one or
 * two more. */

#define BLOCK_SIZE 16
#define VECTORS 16

STEP void multiply_by_mds(const vector z[4], vector row[4])
{
    vector inner = xor2(z[1], z[2]), outer = xor2(z[0], z[3]);
    vector twice_inner = twice(inner), twice_outer = twice(outer);
    vector common = five_times(xor2(inner, outer), twice_inner, twice_outer);
    row[0] = xor3(common, z[0], twice(z[1]));
    row[1] = xor3(common, z[3], twice_inner);
    row[2] = xor3(common, z[2], twice_outer);
    row[3] = xor3(common, z[1], twice(xor2(z[0], z[2])));
}

/* t[0] is g of the first word, and t[1] is g of the second rotated left by 8, which only renumbers its planes. */
STEP void both_g(const twofish_schedule *s, vector words[2][4], vector t[2][4])
{
    vector planes[2][4], z[2][4];
    to_planes(words[0], planes[0]);
    to_planes(words[1], planes[1]);
    UNROLLED for (int box = 0; box < 4; box++)
        substitute(s->scaled_box[box], planes[0][box], planes[1][(box + 3) % 4], &z[0][box], &z[1][box]);
    UNROLLED for (int i = 0; i < 2; i++) {
        multiply_by_mds(z[i], planes[i]);
        to_words(planes[i], t[i]);
    }
}

STEP void one_round(const twofish_schedule *s, int round, vector source[2][4], vector target[2][4], int decrypting)
{
    vector t[2][4], key0 = every_word(s->subkey[8 + 2 * round]), key1 = every_word(s->subkey[9 + 2 * round]);
    FORGET_LOADS();
    both_g(s, source, t);
    UNROLLED for (int i = 0; i < 4; i++) {
        vector sum = add_words(t[0][i], t[1][i]);
        vector f0 = add_words(sum, key0), f1 = add_words(sum, add_words(t[1][i], key1));
        target[0][i] = decrypting ? xor2(rotate_left_1(target[0][i]), f0) : rotate_right_1(xor2(target[0][i], f0));
        target[1][i] = decrypting ? rotate_right_1(xor2(target[1][i], f1)) : xor2(rotate_left_1(target[1][i]), f1);
    }
}

/* Four vectors of whole blocks become a vector for each word, and the reverse. */
STEP void transpose_words(vector v[4])
{
    vector a = zip_low_words(v[0], v[1]), b = zip_high_words(v[0], v[1]);
    vector c = zip_low_words(v[2], v[3]), d = zip_high_words(v[2], v[3]);
    v[0] = zip_low_pairs(a, c);
    v[1] = zip_high_pairs(a, c);
    v[2] = zip_low_pairs(b, d);
    v[3] = zip_high_pairs(b, d);
}

STEP void transform(const twofish_schedule *s, vector v[VECTORS], int decrypting)
{
    const uint32_t *whiten_in = s->subkey + (decrypting ? 4 : 0), *whiten_out = s->subkey + (decrypting ? 0 : 4);
    vector x[4][4];
    UNROLLED for (int i = 0; i < 4; i++) {
        transpose_words(v + 4 * i);
        UNROLLED for (int word = 0; word < 4; word++)
            x[word][i] = xor2(v[4 * i + word], every_word(whiten_in[word]));
    }
    ROLLED for (int round = 0; round < 16; round += 2) {
        one_round(s, decrypting ? 15 - round : round, x, x + 2, decrypting);
        one_round(s, decrypting ? 14 - round : round + 1, x + 2, x, decrypting);
    }
    UNROLLED for (int i = 0; i < 4; i++) {
        UNROLLED for (int word = 0; word < 4; word++)
            v[4 * i + word] = xor2(x[word ^ 2][i], every_word(whiten_out[word]));
        transpose_words(v + 4 * i);
    }
}

/* 5B is 1 + 1/4, so z is the sum of the two products by 01 and 5B that each table of g already holds. */
static void scale_boxes(void *schedule)
{
    static const int ROW_OF_01[4] = {0, 3, 2, 1}, ROW_OF_5B[4] = {1, 2, 0, 0};
    twofish_schedule *s = schedule;
    for (int box = 0; box < 4; box++)
        for (int x = 0; x < 256; x++)
            s->scaled_box[box][x] = (uint8_t)(s->g[box][x] >> 8 * ROW_OF_01[box] ^ s->g[box][x] >> 8 * ROW_OF_5B[box]);
}

#include "batches.h"
