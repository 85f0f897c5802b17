"""A music-box tune over broken chords, as 16-bit stereo PCM."""

import wave
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
SECONDS = 5
STEP_SECONDS = 0.25
# The strength of each harmonic, from the fundamental up.
HARMONICS = (1.0, 0.35, 0.12, 0.06)


@dataclass(frozen=True)
class Voice:
    pitches: tuple[int | None, ...]  # One MIDI note number a step; None lets the last note ring.
    left: float
    right: float


VOICES = (
    Voice((76, 79, 84, 79, 81, None, 77, 81, 79, 74, 77, 71, 72), left=0.7, right=1.0),
    Voice((48, 55, 64, 55, 53, 57, 60, 57, 55, 59, 62, 55, 48), left=0.6, right=0.35),
)


def write(path: Path) -> None:
    time = np.arange(SECONDS * RATE, dtype=np.float64) / RATE
    mix = np.zeros((time.size, 2))
    for voice in VOICES:
        for step, pitch in enumerate(voice.pitches):
            if pitch is not None:
                start = round(step * STEP_SECONDS * RATE)
                mix[start:] += np.outer(_note(pitch, time[: time.size - start]), (voice.left, voice.right))
    mix *= np.minimum(1, (SECONDS - time) / 0.5)[:, None]
    mix *= 0.7 * 32_767 / np.abs(mix).max()
    with wave.open(str(path), "wb") as sound:
        sound.setnchannels(2)
        sound.setsampwidth(2)
        sound.setframerate(RATE)
        sound.writeframes(mix.round().astype(np.int16).tobytes())


def _note(pitch: int, time: NDArray[np.float64]) -> NDArray[np.float64]:
    hertz = 440 * 2 ** ((pitch - 69) / 12)
    tone = np.zeros_like(time)
    for number, strength in enumerate(HARMONICS, start=1):
        tone += strength * np.sin(2 * np.pi * hertz * number * time) * np.exp(-(1.5 + 1.5 * number) * time)
    # A note that starts at full strength clicks.
    tone *= np.minimum(1, time / 0.006)
    return tone
