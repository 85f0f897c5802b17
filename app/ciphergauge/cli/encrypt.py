"""`ciphergauge encrypt`."""

import dataclasses
import sys
from typing import Any

import click

from ciphergauge.ciphers.catalogue import BY_NAME, Mode, pick
from ciphergauge.ciphers.engine import load_engine
from ciphergauge.cli.batch import Request, ask_for_secret, common_options, output_options, paths_argument, perform
from ciphergauge.cli.console import aside, is_terminal
from ciphergauge.errors import UsageError
from ciphergauge.formats.encodings import Encoding
from ciphergauge.formats.settings import Mac, Settings
from ciphergauge.keys.methods import KeyMethod
from ciphergauge.measure.run import Operation


@click.command("encrypt")
@paths_argument
@click.option("-c", "--cipher", default="aes", metavar="NAME", help=f"{', '.join(BY_NAME)}.  [default: aes]")
@click.option(
    "--bits",
    type=int,
    metavar="N",
    help="The key size.  [default: 256, the cipher's largest if that is less, or the length of a raw key]",
)
@click.option(
    "--mode", metavar="NAME", help=f"{', '.join(Mode)}.  [default: gcm for AES, stream for SEAL, otherwise ctr]"
)
@click.option("--mac", metavar="NAME", help=f"{', '.join(Mac)}; not with GCM.  [default: gmac]")
@click.option(
    "--key-method",
    metavar="NAME",
    help="argon2id or pbkdf2 for a password; sha256 to hash the text; raw to use it as typed.  [default: argon2id]",
)
@click.option("--format", "file_format", default="container", metavar="NAME", help="container.")
@click.option("--encoding", default="binary", metavar="NAME", help=f"{', '.join(Encoding)}.  [default: binary]")
@click.option("--iv", hidden=True)
@output_options
@common_options
def command(
    cipher: str,
    bits: int | None,
    mode: str | None,
    mac: str | None,
    key_method: str | None,
    file_format: str,
    encoding: str,
    iv: str | None,
    **flags: Any,
) -> int:
    """Encrypt files: x.pdf gives x.pdf.encrypted.

    The input stays as it is. The password is asked for unless a flag gives it.
    A PATH may be a folder, or - for standard input.
    """
    pick(file_format, ["container"], "there is no format")
    if iv is not None:
        raise UsageError("the container format takes no IV: it derives one for each chunk", hint="Leave out --iv.")
    request = Request(Operation.ENCRYPT, **flags)
    secret = request.given_secret()
    options = request.options(
        settings=Settings.choose(cipher, bits, mode, mac, key_method, secret),
        encoding=pick(encoding, list(Encoding), "there is no encoding"),
    )
    load_engine(options.settings.cipher, options.engine)
    if options.destination.stdout and options.encoding is Encoding.BINARY and is_terminal(sys.stdout):
        raise UsageError("encrypted bytes would garble the terminal", hint="Redirect them, or use --encoding base64.")
    plan = request.plan(options)
    if secret is None:
        secret = ask_for_secret(plan.jobs, twice=True)
        if options.settings.key_method is KeyMethod.RAW:
            options = dataclasses.replace(
                options, settings=Settings.choose(cipher, bits, mode, mac, key_method, secret)
            )
    status = perform(request, plan, secret, options)
    if status == 0:
        for caution in options.settings.cautions(secret.is_text):
            aside(f"caution: {caution}")
    return status
