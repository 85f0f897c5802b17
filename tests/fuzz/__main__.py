"""`python -m tests.fuzz TARGET CORPUS [libFuzzer flags]`: one target under atheris, as .ci/fuzz starts it.

A target is a module with `seeds()` and `check(data)`. Give a file as CORPUS to replay a finding.
"""

import importlib
import sys
from pathlib import Path

import atheris

# What these two cover depends on the threads' timing, which would make a seeded run differ from the last.
UNSTEADY = ["ciphergauge.formats.pipeline", "ciphergauge.measure"]


def main() -> None:
    name, corpus = sys.argv[1], Path(sys.argv[2])
    with atheris.instrument_imports(include=["ciphergauge"], exclude=UNSTEADY):
        target = importlib.import_module(f"tests.fuzz.{name}")
    if corpus.is_dir():
        for number, seed in enumerate(target.seeds()):
            (corpus / f"seed-{number}").write_bytes(seed)
    atheris.Setup(sys.argv[1:], target.check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
