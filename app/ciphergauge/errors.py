"""What can go wrong. An error says what happened; its hint says what to try."""

from typing import Self


class Error(Exception):
    """The base of every failure that CipherGauge reports."""

    status = 1
    outcome = "failed"

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.hint = hint
        self.subject = ""

    def about(self, subject: str) -> Self:
        """Name the file concerned, unless the code that raised the error already has."""
        self.subject = self.subject or subject
        return self

    def __str__(self) -> str:
        return f"{self.subject}: {self.cause}" if self.subject else self.cause


class UsageError(Error, ValueError):
    """The request itself cannot be met, whatever the files hold."""

    status = 2


class WrongKey(Error):
    """The file's header is whole, and this password or key does not open it."""

    status = 3
    outcome = "wrong-key"


class Damaged(Error):
    """The file was changed after it was encrypted, or is not an encrypted file."""

    status = 4
    outcome = "damaged"


class NotEncrypted(Damaged):
    """The file does not begin as a CipherGauge file does."""


class Unrecognised(NotEncrypted):
    """Nor does it look like anything else, so it may be one whose first bytes are lost."""


class DamagedBody(Damaged):
    """The header is whole and the key is right, so the chunks that still verify can be salvaged."""


class Unwritable(Error):
    """The output cannot go where it was asked to; another folder may do."""


class ClosedPipe(Error):
    """The program that was reading the output has gone."""


class Cancelled(Error):
    status = 130
    outcome = "cancelled"

    def __init__(self, cause: str = "cancelled", hint: str = "") -> None:
        super().__init__(cause, hint)


def reason(error: OSError) -> str:
    """The system's words for *error*, to follow a colon."""
    words = error.strerror or str(error)
    return words[:1].lower() + words[1:]
