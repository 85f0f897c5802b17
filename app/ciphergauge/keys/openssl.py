"""The key and the IV that `openssl enc` makes of a password and a salt: one string of bytes, the key first."""

import hashlib

from ciphergauge.keys.methods import OpenSslMethod

_DIGESTS = {OpenSslMethod.EVP_SHA256: "sha256", OpenSslMethod.EVP_MD5: "md5"}


def key_and_iv(password: bytes, salt: bytes, method: OpenSslMethod, iterations: int | None, size: int) -> bytes:
    if method is OpenSslMethod.PBKDF2:
        return hashlib.pbkdf2_hmac("sha256", password, salt, iterations or 0, size)
    # EVP_BytesToKey with a count of 1: each digest is that of the one before it, the password and the salt.
    material = digest = b""
    while len(material) < size:
        digest = hashlib.new(_DIGESTS[method], digest + password + salt, usedforsecurity=False).digest()
        material += digest
    return material[:size]
