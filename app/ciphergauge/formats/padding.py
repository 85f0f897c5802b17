"""PKCS #7 padding, for the modes that take whole blocks: 1 to a block's size of bytes, each holding their count."""

from ciphergauge.ciphers.engine import Transform


def encrypt_padded(encrypt: Transform, plaintext: memoryview, room: memoryview, block_size: int) -> memoryview:
    """The part of *room* that the ciphertext fills. Only the last block is copied."""
    whole = len(plaintext) - len(plaintext) % block_size
    size = whole + block_size
    padding = size - len(plaintext)
    if whole:
        encrypt(plaintext[:whole], room[:whole])
    encrypt(memoryview(plaintext[whole:].tobytes() + bytes([padding]) * padding), room[whole:size])
    return room[:size]


def unpadded(plaintext: memoryview, block_size: int) -> memoryview | None:
    """None if the padding is bad."""
    padding = plaintext[-1]
    is_sound = 1 <= padding <= block_size and plaintext[-padding:] == bytes([padding]) * padding
    return plaintext[:-padding] if is_sound else None
