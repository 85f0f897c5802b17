"""How fast work goes and how long is left, in the words that the bars of both front ends show."""

from ciphergauge import units
from ciphergauge.progress import Step


def pace_of(step: Step) -> list[str]:
    words = [units.speed(step.per_second)] if step.per_second and step.in_bytes else []
    if step.tries_per_second:
        words.append(f"{units.quantity(step.tries_per_second)} {step.counting} a second")
    if step.seconds_left:
        left = max(round(step.seconds_left), 1)
        time = units.span(left) if left >= units.DAY else units.duration(left)
        words.append(f"up to {time} left" if step.counting else f"{time} left")
    return words
