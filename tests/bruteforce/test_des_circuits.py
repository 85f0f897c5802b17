"""The generated circuits against the tables of FIPS 46-3. Making them again takes most of a minute."""

import re
from pathlib import Path

import pytest

from tools import des_circuits

HEADER = Path(__file__).parents[2] / "app/ciphergauge/native/des_circuits.h"


def outputs_of(source: str) -> list[int]:
    """Runs a circuit on all 64 inputs at once. Its operators mean the same in Python as in C."""
    signals = {"inputs": des_circuits.INPUTS, "out": [0] * 4}
    for gate in re.findall(r"(?:t\d+|out\[\d\]) = [^,;]+", source):
        exec(gate.replace("in[", "inputs["), signals)
    return [output & des_circuits.EVERY_ROW for output in signals["out"]]


@pytest.mark.parametrize("box", range(8))
def test_a_circuit_gives_its_s_box_for_every_input(box):
    source = HEADER.read_text().split(f"void s{box + 1}(")[1].split("}")[0]
    assert outputs_of(source) == des_circuits.outputs_of(box)


def test_the_generator_makes_a_sound_circuit(monkeypatch):
    monkeypatch.setattr(des_circuits, "TRIES", 5)
    assert outputs_of(des_circuits.function(0)) == des_circuits.outputs_of(0)
