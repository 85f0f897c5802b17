"""What a run does. Apart from `run`, whose record is slow to define, for the sake of the window's first paint."""

from enum import StrEnum


class Operation(StrEnum):
    ENCRYPT = "encrypt"
    DECRYPT = "decrypt"
    VERIFY = "verify"
