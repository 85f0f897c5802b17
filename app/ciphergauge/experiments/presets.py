"""Comparisons for a lecture, one click each."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ciphergauge import assets
from ciphergauge.ciphers.catalogue import CIPHERS, MAIN_CIPHERS, Mode
from ciphergauge.experiments.candidate import Candidate
from ciphergauge.experiments.comparison import COMPARE, SPEED, Comparison
from ciphergauge.experiments.design import USUAL_RUNS, Design
from ciphergauge.experiments.inputs import Material, from_paths, from_sample, generated

USUAL_SAMPLE = "clip.mp4"
IN_MEMORY = 1 << 20
_THREE = tuple(cipher.name for cipher in MAIN_CIPHERS)


class Preset(NamedTuple):
    name: str
    title: str
    point: str
    specs: Sequence[str]
    kind: str = COMPARE
    sizes: Sequence[int] = ()  # none: the user's files, or a sample
    every_sample: bool = False  # whether `design_on` no files takes all the samples

    def candidates(self) -> tuple[Candidate, ...]:
        return tuple(map(Candidate.parse, self.specs))

    def materials(self) -> tuple[Material, ...]:
        if self.sizes:
            return tuple(map(generated, self.sizes))
        return (from_sample(USUAL_SAMPLE),)

    def design(
        self,
        materials: Sequence[Material] = (),
        candidates: Sequence[Candidate] = (),
        kind: str | None = None,
        runs: int = USUAL_RUNS,
        threads: int = 1,
    ) -> Design:
        """This preset, with whatever is given in place of its own."""
        return Design(
            tuple(candidates) or self.candidates(),
            tuple(materials) or self.materials(),
            Design.title if candidates else self.title,
            kind or self.kind,
            runs,
            threads,
        )

    def design_on(self, paths: Sequence[Path]) -> Design:
        """On the user's files, unless this preset has sizes of its own."""
        files = paths or (assets.samples() if self.every_sample else ())
        return self.design([] if self.sizes else from_paths(files))


LAB = Preset(
    "lab",
    "Lab report",
    "The three ciphers at three key sizes. Report… then saves it with the brute-force table.",
    [f"{cipher}-{bits}" for cipher in _THREE for bits in (128, 192, 256)],
    every_sample=True,
)
PRESETS = (
    Preset("ciphers", "The three ciphers", "Each at 256 bits, in its usual mode, on its fastest engine.", _THREE),
    Preset(
        "key-sizes",
        "Key sizes",
        "AES has more rounds for a longer key. Twofish and Blowfish have 16 whatever the key.",
        [f"{cipher}-{bits}-ctr" for cipher in _THREE for bits in (128, 256)],
        SPEED,
        [IN_MEMORY],
    ),
    Preset(
        "modes",
        "Modes",
        "Where each block waits for the one before, the processor cannot work on several at once.",
        [f"aes-256-{mode}" for mode in ("gcm", "ctr", "ecb", "cbc", "cfb", "ofb")],
        SPEED,
        [IN_MEMORY],
    ),
    Preset(
        "engines",
        "One cipher, every engine",
        "The same cipher and the same bytes, from different code.",
        [f"aes-256-ctr@{engine}" for engine in CIPHERS[0].engines],
        SPEED,
        [IN_MEMORY],
    ),
    Preset(
        "portable",
        "Without special instructions",
        "All three in portable code, with the processor's AES and vector instructions unused.",
        ["aes-256-ctr@pycryptodome-soft", "twofish,kernel=portable", "blowfish,kernel=portable"],
        SPEED,
        [IN_MEMORY],
    ),
    Preset(
        "key-methods",
        "Key methods",
        "A password hash is slow on purpose: what it costs you once, it costs a guesser for every guess.",
        [f"aes,key-method={method}" for method in ("raw", "sha256", "pbkdf2", "argon2id")],
        sizes=[1000],
    ),
    Preset(
        "file-sizes",
        "Time against file size",
        "A small file's time is mostly fixed cost. The cipher shows in large ones.",
        _THREE,
        sizes=[10**power for power in range(3, 8)],
    ),
    Preset(
        "all",
        "Every cipher",
        "Each with its longest usual key, and the block ciphers in CBC, which every engine has in its own code.",
        [f"{cipher.name}-cbc" if Mode.CBC in cipher.modes else cipher.name for cipher in CIPHERS],
        SPEED,
        [IN_MEMORY],
    ),
    LAB,
)


def is_lab_report(comparison: Comparison) -> bool:
    """Whether it was made by that preset, whose report has the brute-force table too."""
    return comparison.title == LAB.title
