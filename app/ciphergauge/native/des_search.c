/* The DES key search: its kernels, and the tables of FIPS 46-3 that place the bits of the block and of the key. */
#include "des_search.h"
#include "x86.h"

const uint8_t des_initial_permutation[64] = {
    58, 50, 42, 34, 26, 18, 10, 2, 60, 52, 44, 36, 28, 20, 12, 4,
    62, 54, 46, 38, 30, 22, 14, 6, 64, 56, 48, 40, 32, 24, 16, 8,
    57, 49, 41, 33, 25, 17, 9,  1, 59, 51, 43, 35, 27, 19, 11, 3,
    61, 53, 45, 37, 29, 21, 13, 5, 63, 55, 47, 39, 31, 23, 15, 7,
};

static const uint8_t PERMUTED_CHOICE_1[2][28] = {
    {57, 49, 41, 33, 25, 17, 9, 1, 58, 50, 42, 34, 26, 18, 10, 2, 59, 51, 43, 35, 27, 19, 11, 3, 60, 52, 44, 36},
    {63, 55, 47, 39, 31, 23, 15, 7, 62, 54, 46, 38, 30, 22, 14, 6, 61, 53, 45, 37, 29, 21, 13, 5, 28, 20, 12, 4},
};

static const uint8_t PERMUTED_CHOICE_2[48] = {
    14, 17, 11, 24, 1,  5,  3,  28, 15, 6,  21, 10, 23, 19, 12, 4,  26, 8,  16, 7,  27, 20, 13, 2,
    41, 52, 31, 37, 47, 55, 30, 40, 51, 45, 33, 48, 44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32,
};

static const uint8_t LEFT_SHIFTS[DES_ROUNDS] = {1, 1, 2, 2, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2, 2, 1};

uint8_t des_round_key_bits[DES_ROUNDS][48];

static void prepare_tables(void)
{
    for (int round = 0, shift = 0; round < DES_ROUNDS; round++) {
        shift += LEFT_SHIFTS[round];
        for (int i = 0; i < 48; i++) {
            int chosen = PERMUTED_CHOICE_2[i] - 1;
            des_round_key_bits[round][i] = PERMUTED_CHOICE_1[chosen / 28][(chosen + shift) % 28];
        }
    }
}

static const search_kernel *const KERNELS[] = {
#if X86_KERNELS
    &des_search_avx512,
    &des_search_avx2,
#endif
    &des_search_portable,
    NULL,
};

const key_search des_search = {"des", 8, 8, 8, 1, prepare_tables, KERNELS};
