"""Ask the terminal for a line without showing it. Standard input is never read: it may be the data."""

import contextlib
import io
import locale
import os
import select
import sys
from collections.abc import Callable, Iterator

from ciphergauge.cli.console import is_terminal

_LOOK_UP_EVERY = 0.1  # seconds
_LOCAL_MODES = 3  # their place in what tcgetattr returns


def has_terminal() -> bool:
    if sys.platform == "win32":
        return is_terminal(sys.stdin) or is_terminal(sys.stderr)
    try:
        with open("/dev/tty", "rb"):
            return True
    except OSError:
        return False


def ask_unseen(question: str) -> str:
    """Raises EOFError at Ctrl+D. On Unix, getpass would go on waiting if Ctrl+C came just before its read."""
    if sys.platform == "win32":
        import getpass

        return getpass.getpass(question)
    with io.FileIO("/dev/tty", "r+") as terminal, _unseen(terminal) as hide_again:
        terminal.write(question.encode())
        typed = _read_a_line(terminal, hide_again)
        terminal.write(b"\n")
    if not typed:
        raise EOFError
    return typed.splitlines()[0].decode(locale.getpreferredencoding(False))


@contextlib.contextmanager
def _unseen(terminal: io.FileIO) -> Iterator[Callable[[], None]]:
    """What was typed ahead has been seen, and is dropped. Yields a way to hide typing again, as after Ctrl+Z and fg."""
    import termios

    def hide_again() -> None:
        if termios.tcgetattr(terminal)[_LOCAL_MODES] & termios.ECHO:
            termios.tcsetattr(terminal, termios.TCSANOW, hiding)

    try:
        termios.tcdrain(terminal)  # stops a job until it is in the foreground; before that, the modes are the shell's
        showing, hiding = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
        hiding[_LOCAL_MODES] &= ~termios.ECHO
        try:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, hiding)
            yield hide_again
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, showing)
    except termios.error as error:
        raise OSError(*error.args, terminal.name) from None


def _read_a_line(terminal: io.FileIO, meanwhile: Callable[[], None]) -> bytes:
    os.set_blocking(terminal.fileno(), False)  # Ctrl+C empties the line, even after select has seen it
    typed = b""
    while b"\n" not in typed and b"\r" not in typed:
        meanwhile()
        select.select([terminal], [], [], _LOOK_UP_EVERY)
        more = terminal.read(io.DEFAULT_BUFFER_SIZE)
        if more == b"":
            break
        typed += more or b""
    os.set_blocking(terminal.fileno(), True)
    return typed
