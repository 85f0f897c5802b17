"""Print the C core's blowfish_pi.h: `python -m tools.blowfish_pi > app/ciphergauge/native/blowfish_pi.h`."""

WORDS = 18 + 4 * 256
GUARD_BITS = 64
WORDS_A_LINE = 8


def arctangent_of_inverse(x: int, one: int) -> int:
    """arctan(1/x) in fixed point, by its Taylor series."""
    total, power, divisor = 0, one // x, 1
    while power:
        total += power // divisor if divisor % 4 == 1 else -(power // divisor)
        power //= x * x
        divisor += 2
    return total


def pi_words() -> list[int]:
    """The fractional part of pi in 32-bit words, by Machin's formula."""
    one = 1 << (32 * WORDS + GUARD_BITS)
    pi = 16 * arctangent_of_inverse(5, one) - 4 * arctangent_of_inverse(239, one)
    return [(pi >> (GUARD_BITS + 32 * place)) & 0xFFFFFFFF for place in reversed(range(WORDS))]


def header() -> str:
    words = [f"0x{word:08x}," for word in pi_words()]
    rows = ["    " + " ".join(words[start : start + WORDS_A_LINE]) for start in range(0, WORDS, WORDS_A_LINE)]
    return "\n".join(
        [
            "/* The fractional part of pi. Made by tools/blowfish_pi.py. */",
            f"static const uint32_t PI_WORDS[{WORDS}] = {{",
            *rows,
            "};",
        ]
    )


if __name__ == "__main__":
    print(header())
