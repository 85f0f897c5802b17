"""Every engine with each of its kernels, and the generated inputs that they are tried on."""

import itertools
import random
from typing import NamedTuple

from hypothesis import strategies as st

from ciphergauge.ciphers.catalogue import CIPHERS, Mode
from ciphergauge.ciphers.engine import load_engine
from ciphergauge.ciphers.stream import Stream

ENGINES = [variant for cipher in CIPHERS for name in cipher.engines for variant in load_engine(cipher, name).variants()]
BLOCK_ENGINES = [engine for engine in ENGINES if Mode.ECB in engine.cipher.modes]
KERNELS = [engine for engine in BLOCK_ENGINES if engine.name == "native"]
MODES = [Mode.ECB, Mode.CBC, Mode.CFB, Mode.OFB, Mode.CTR]


def label(engine):
    return f"{engine.cipher.name}@{engine.name}-{engine.kernel(Mode.ECB, decrypting=False)}"


def longest_key(cipher):
    return bytes(range(cipher.key_bytes(cipher.default_bits)))


def turn(engine, key, mode, iv, decrypting):
    """A new stream's `encrypt` or `decrypt`."""
    stream = Stream(engine, key, mode, iv or None)
    return stream.decrypt if decrypting else stream.encrypt


class Message(NamedTuple):
    key: bytes
    iv: bytes
    data: bytes
    cuts: list[int]

    def pieces(self):
        return [self.data[start:end] for start, end in itertools.pairwise([0, *self.cuts, len(self.data)])]


@st.composite
def messages(draw, cipher, mode, longest=10_000):
    block = cipher.block_size
    step = block if mode.whole_blocks else 1
    noise = random.Random(draw(st.integers(0, 2**32)))
    key = noise.randbytes(cipher.key_bytes(draw(st.sampled_from(cipher.key_bits))))
    iv = noise.randbytes(cipher.iv_size(mode))
    if mode is Mode.CTR and (width := draw(st.sampled_from([0, 4, 8, block]))):
        iv = iv[:-width] + (256**width - draw(st.integers(1, 300))).to_bytes(width)
    # Left alone, the strategy would seldom reach past a kernel's batch or the C core's 4,096-byte slice.
    least, most = draw(st.sampled_from([(0, 80), (0, longest), (longest // 2, longest)]))
    steps = draw(st.integers(least // step, most // step))
    cuts = sorted(step * cut for cut in draw(st.lists(st.integers(0, steps), max_size=5)))
    return Message(key, iv, noise.randbytes(step * steps), cuts)
