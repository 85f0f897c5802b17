import shutil
import subprocess

import pytest
from Crypto.IO import PEM
from Crypto.PublicKey import ECC
from Crypto.Util.asn1 import DerSequence
from Crypto.Util.number import isPrime
from cryptography.hazmat.primitives.asymmetric import ec, x25519

from ciphergauge.netlab import plan
from ciphergauge.netlab.ike.groups import GROUPS
from tests.judges import need

MODP = ["modp1024", "modp2048", "modp3072"]
A, B = 3**150, 5**100


def test_every_group_of_the_plan_is_here():
    assert list(GROUPS) == list(plan.GROUPS)


@pytest.mark.parametrize("bits", [2048, 3072])
def test_the_primes_are_openssls(bits):
    need(shutil.which("openssl"), "openssl is not installed")
    command = ["openssl", "genpkey", "-genparam", "-algorithm", "DH", "-pkeyopt", f"group:modp_{bits}"]
    encoded = PEM.decode(subprocess.check_output(command, text=True))[0]
    assert DerSequence().decode(encoded)[:2] == [GROUPS[f"modp{bits}"].prime, 2]


def test_the_smallest_prime_is_safe():
    prime = GROUPS["modp1024"].prime
    assert prime.bit_length() == 1024 and isPrime(prime) and isPrime(prime // 2)


@pytest.mark.parametrize("name", MODP)
def test_a_modp_secret_is_two_to_the_product_at_full_length(name):
    group = GROUPS[name]
    for a, b in ((A, B), (3, 5)):
        assert group.share(a).agree(group.share(b).public) == pow(2, a * b, group.prime).to_bytes(group.bits // 8)


@pytest.mark.parametrize("bits", [256, 384])
def test_an_ecp_secret_is_the_x_of_the_product_in_another_library(bits):
    group = GROUPS[f"ecp{bits}"]
    first, second = (group.share(ec.derive_private_key(each, group.curve)) for each in (A, B))
    point = ECC.construct(curve=f"p{bits}", d=A).pointQ
    assert first.public == b"".join(int(each).to_bytes(bits // 8) for each in point.xy)
    assert first.agree(second.public) == int((point * B).x).to_bytes(bits // 8)


def test_curve25519_gives_the_secret_of_rfc_7748():
    private = bytes.fromhex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
    public = bytes.fromhex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f")
    share = GROUPS["curve25519"].share(x25519.X25519PrivateKey.from_private_bytes(private))
    assert share.agree(public).hex() == "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"


@pytest.mark.parametrize("name", GROUPS)
def test_values_outside_the_group_are_refused(name):
    group = GROUPS[name]
    share = group.fresh()
    size = len(share.public)
    wrong = [b"", share.public[1:], share.public + b"\0", bytes(size)]
    if name in MODP:
        wrong += [each.to_bytes(size) for each in (1, group.prime - 1, group.prime)]
    elif name == "curve25519":
        wrong.append((1).to_bytes(size, "little"))
    else:
        wrong.append((int.from_bytes(share.public) ^ 1).to_bytes(size))
    for public in wrong:
        with pytest.raises(ValueError):
            share.agree(public)
