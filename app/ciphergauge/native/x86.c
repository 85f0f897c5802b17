/* Bits are from Intel's Software Developer's Manual: CPUID in volume 2A, and XCR0 in volume 1, chapter 13. */
#include "x86.h"

#if defined(CG_EMULATE)

int has_avx2(void) { return 1; }
int has_avx512(void) { return 1; }
int has_aesni(void) { return 1; }
int has_vaes(void) { return 1; }
int has_vaes512(void) { return 1; }

#elif X86_KERNELS

#include <cpuid.h>

#define OSXSAVE (1u << 27)
#define SAVES_YMM 0x06u
#define SAVES_ZMM 0xe6u
#define AVX2 (1u << 5)
#define AVX512_F_BW (1u << 16 | 1u << 30)
#define VBMI_GFNI (1u << 1 | 1u << 8)
#define SSSE3_AES (1u << 9 | 1u << 25)
#define VAES (1u << 9)

/* The processor must have the instructions, and the system must save their registers. */
static int offers(unsigned registers, unsigned in_ebx, unsigned in_ecx)
{
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & OSXSAVE))
        return 0;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & registers) != registers || !__get_cpuid_count(7, 0, &a, &b, &c, &d))
        return 0;
    return (b & in_ebx) == in_ebx && (c & in_ecx) == in_ecx;
}

/* Asked once: in a virtual machine CPUID takes longer than a key's set-up. */
int has_avx2(void)
{
    static int answer = -1;
    return answer < 0 ? answer = offers(SAVES_YMM, AVX2, 0) : answer;
}

int has_avx512(void)
{
    static int answer = -1;
    return answer < 0 ? answer = offers(SAVES_ZMM, AVX512_F_BW, VBMI_GFNI) : answer;
}

/* Every x86-64 system saves the 16-byte registers. */
static int offers_aesni(void)
{
    unsigned a, b, c, d;
    return __get_cpuid(1, &a, &b, &c, &d) && (c & SSSE3_AES) == SSSE3_AES;
}

int has_aesni(void)
{
    static int answer = -1;
    return answer < 0 ? answer = offers_aesni() : answer;
}

int has_vaes(void)
{
    static int answer = -1;
    return answer < 0 ? answer = has_aesni() && offers(SAVES_YMM, AVX2, VAES) : answer;
}

int has_vaes512(void) { return has_vaes() && has_avx512(); }

#endif
