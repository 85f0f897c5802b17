/* The Blowfish key schedule: the digits of pi, mixed with the key, then replaced by 521 chained encryptions. */
#include "blowfish.h"
#include "x86.h"
#include "blowfish_pi.h"

void blowfish_begin_schedule(blowfish_schedule *schedule, const uint8_t *key, size_t size)
{
    memcpy(schedule->s, PI_WORDS + 18, sizeof schedule->s);
    for (size_t i = 0, next = 0; i < 18; i++) {
        uint32_t word = 0;
        for (int byte = 0; byte < 4; byte++) {
            word = word << 8 | key[next];
            next = next + 1 < size ? next + 1 : 0;
        }
        schedule->p[i] = PI_WORDS[i] ^ word;
    }
}

static void replace(blowfish_schedule *schedule, uint32_t chain[1][2], uint32_t *words, int count)
{
    for (int i = 0; i < count; i += 2) {
        blowfish_rounds(schedule, chain, 1, 0);
        words[i] = chain[0][0];
        words[i + 1] = chain[0][1];
    }
}

static int set_key(void *memory, const uint8_t *key, size_t size)
{
    if (size < 1 || size > 56)
        return 0;
    blowfish_schedule *schedule = memory;
    blowfish_begin_schedule(schedule, key, size);

    uint32_t chain[1][2] = {{0, 0}};
    replace(schedule, chain, schedule->p, 18);
    for (int box = 0; box < 4; box++)
        replace(schedule, chain, schedule->s[box], 256);
    wipe(chain, sizeof chain);
    return 1;
}

static const kernel *const VECTOR_KERNELS[] = {
#if X86_KERNELS
    &blowfish_avx512,
#endif
    NULL,
};

const block_cipher blowfish = {"blowfish", 8, NULL, set_key, &blowfish_portable, VECTOR_KERNELS};
