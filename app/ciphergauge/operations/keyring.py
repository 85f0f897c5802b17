"""The master keys of one batch. Each is derived once, and its cost falls on the first run that needs it."""

from ciphergauge.errors import UsageError, WrongKey
from ciphergauge.keys.methods import KeyMethod, Recipe, check_secret, derive
from ciphergauge.keys.secret import Secret
from ciphergauge.measure.meter import Meter

DERIVING = "Deriving the key"


class Keyring:
    def __init__(self, secret: Secret) -> None:
        self._secret = secret
        self._recipes: dict[KeyMethod, Recipe] = {}
        self._keys: dict[tuple[Recipe, int], bytes] = {}

    def recipe_for(self, method: KeyMethod) -> Recipe:
        """The files of a batch share a key salt. Their own keys still differ, by their file salts."""
        if method not in self._recipes:
            self._recipes[method] = Recipe.fresh(method)
        return self._recipes[method]

    def master_key(self, recipe: Recipe, bits: int, meter: Meter) -> bytes:
        if (recipe, bits) not in self._keys:
            slow = recipe.method.stretches
            if slow:
                meter.progress.begin(DERIVING)
            secret = self._fitting(recipe.method, bits)
            self._keys[recipe, bits] = meter.derive_key(lambda: derive(secret, recipe, bits), slow)
        return self._keys[recipe, bits]

    def _fitting(self, method: KeyMethod, bits: int) -> Secret:
        """A secret of the wrong kind or length for a file is a wrong key, and the message says which."""
        secret = self._secret
        if method is KeyMethod.RAW and secret.is_text and 8 * len(secret.material) != bits:
            secret = _as_hex_key(secret, bits)
        try:
            check_secret(secret, method, bits)
        except UsageError as misfit:
            raise WrongKey(
                f"the secret does not open this file: {misfit}", hint="Give the secret that it was encrypted with."
            ) from None
        return secret


def _as_hex_key(typed: Secret, bits: int) -> Secret:
    """Whoever decrypts is asked only for the secret, so a key of the file's size may be typed in hex there."""
    try:
        key = Secret.hex_key(typed.text)
    except UsageError:
        return typed
    return key if 8 * len(key.material) == bits else typed
