"""Windows' shells leave `*.pdf` and `~` for each program to expand."""

import glob
import os
from collections.abc import Iterable


def _matches(argument: str) -> list[str]:
    if argument == "~" or argument.startswith(("~/", "~\\")):
        argument = os.path.expanduser(argument)
    drive, rest = os.path.splitdrive(argument)
    if argument.startswith("-") or not ("*" in rest or "?" in rest):
        return [argument]
    return sorted(glob.glob(drive + rest.replace("[", "[[]"), recursive=True)) or [argument]


def expanded(arguments: Iterable[str]) -> list[str]:
    """Unlike click's own expansion, this takes `[1]`, `$x` and `%x%` as the ordinary parts of names that they are."""
    return [match for argument in arguments for match in _matches(argument)]
