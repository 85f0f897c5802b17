"""`ciphergauge estimate`."""

from collections.abc import Sequence
from pathlib import Path

import click

from ciphergauge import units
from ciphergauge.bruteforce import estimator
from ciphergauge.bruteforce.attackers import DEFAULT_ATTACKER, THIS_MACHINE, TypedRate, cited_attackers, find_attacker
from ciphergauge.ciphers.catalogue import pick
from ciphergauge.cli.console import json_option, print_json, print_paragraph, print_table
from ciphergauge.errors import UsageError
from ciphergauge.keys.methods import KeyMethod
from ciphergauge.keys.secret import Secret

_ATTACKERS = ", ".join([*(attacker.name for attacker in cited_attackers()), THIS_MACHINE])
_FILE = click.Path(path_type=Path, readable=False)


@click.command("estimate")
@click.option(
    "-c",
    "--cipher",
    "ciphers",
    multiple=True,
    metavar="NAME",
    help="May be repeated.  [default: aes, twofish, blowfish]",
)
@click.option(
    "--bits",
    "sizes",
    multiple=True,
    type=int,
    metavar="N",
    help="May be repeated.  [default: the cipher's usual sizes]",
)
@click.option("--attacker", metavar="NAME", help=f"{_ATTACKERS}.  [default: {DEFAULT_ATTACKER}]")
@click.option("--rate", metavar="KEYS_PER_SECOND", help="Such as 1e9 or 2^40, in place of an attacker.")
@click.option("--own-rates", is_flag=True, help="Give each cipher its own rate, not one shared by all.")
@click.option("--key-method", metavar="NAME", help=f"{', '.join(KeyMethod)}.  [default: argon2id]")
@click.option("--password-file", type=_FILE, metavar="FILE", help="Let the attacker guess this password instead.")
@click.option("--chart", type=_FILE, metavar="FILE", help="Draw the times into a .png, .svg or .pdf, or write a .csv.")
@json_option
def command(
    ciphers: Sequence[str],
    sizes: Sequence[int],
    attacker: str | None,
    rate: str | None,
    own_rates: bool,
    key_method: str | None,
    password_file: Path | None,
    chart: Path | None,
    as_json: bool,
) -> None:
    """Estimate how long brute force would take."""
    if rate is not None and (attacker is not None or own_rates):
        raise UsageError("--rate takes the place of --attacker and --own-rates", hint="Give one or the other.")
    method = KeyMethod.ARGON2ID if key_method is None else pick(key_method, list(KeyMethod), "there is no key method")
    searcher = find_attacker(DEFAULT_ATTACKER if attacker is None else attacker) if rate is None else TypedRate(rate)
    pairs = estimator.key_sizes(ciphers, sizes)
    estimates = [estimator.estimate_key(cipher, bits, searcher, own_rates) for cipher, bits in pairs]
    if password_file:
        estimates = estimator.with_password(estimates, Secret.from_file(password_file), method)
    if chart:
        from ciphergauge.charts.estimates import time_to_search
        from ciphergauge.charts.look import Look

        time_to_search(estimates, Look()).save(chart)
    if as_json:
        print_json([estimate.as_json() for estimate in estimates])
        return
    columns = estimator.columns_for(estimates)
    print_table([list(columns), *([show(row) for show in columns.values()] for row in estimates)], "<" * len(columns))
    print()
    print_paragraph(f"Extrapolated, with a year of {units.YEAR / units.DAY} days. {estimator.describe_rate(estimates)}")
    if own_rates:
        print_paragraph(estimator.WHY_ONE_RATE)
    if key_method is not None:
        print_paragraph(estimator.HASHING_ADDS_NOTHING)
