"""How many guesses a password would take."""

from ciphergauge.keys.secret import Secret

ZXCVBN_LIMIT = 72  # characters; the rest of a longer password is not counted, which errs on the safe side


def guesses_for(password: Secret) -> float:
    """zxcvbn's estimate, for an attacker who tries words, names, dates and patterns first."""
    from zxcvbn import zxcvbn

    return float(zxcvbn(password.text[:ZXCVBN_LIMIT])["guesses"])
