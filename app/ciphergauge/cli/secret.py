"""The flags that give a password or a key, and the prompt that stands in for them."""

from pathlib import Path
from typing import NamedTuple

from ciphergauge.errors import Cancelled, UsageError
from ciphergauge.files.windows_names import reachable
from ciphergauge.keys.secret import Secret
from ciphergauge.measure.run import Operation

_OTHER_SOURCES = "Give --password-file, --password-env or --key-hex."


class SecretFlags(NamedTuple):
    password_file: str | None
    password_env: str | None
    key_hex: str | None

    def given(self) -> Secret | None:
        if sum(flag is not None for flag in self) > 1:
            raise UsageError("give only one of --password-file, --password-env and --key-hex")
        if self.password_file is not None:
            return Secret.from_file(reachable(Path(self.password_file)))
        if self.password_env is not None:
            return Secret.from_environment(self.password_env)
        return None if self.key_hex is None else Secret.hex_key(self.key_hex)


def prompt(operation: Operation) -> Secret:
    """Twice, if it is to encrypt."""
    from ciphergauge.cli.terminal import ask_unseen, has_terminal, in_turn

    if not has_terminal():
        raise UsageError("there is no terminal to ask for the password on", hint=_OTHER_SOURCES)
    try:
        with in_turn(operation.value) as heading:
            secret = Secret.password(ask_unseen(f"{heading}Password: "))
            if operation is Operation.ENCRYPT and Secret.password(ask_unseen("Password again: ")) != secret:
                raise UsageError("the two passwords differ", hint="Nothing was encrypted. Try again.")
    except EOFError:
        raise Cancelled from None
    except UnicodeError:
        raise UsageError("the password is not in the terminal's encoding", hint=_OTHER_SOURCES) from None
    return secret
