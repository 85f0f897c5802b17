"""The lessons, in the order of a lecture. Each is the `LESSON` of the module that bears its name."""

import importlib

from ciphergauge.ciphers.catalogue import pick
from ciphergauge.lessons.lesson import Lesson

NAMES = ("modes", "avalanche", "inside-a-block", "damage", "reused-iv", "size", "randomness", "small-blocks")


def module_of(name: str) -> str:
    return name.replace("-", "_")


def find_lesson(name: str) -> Lesson:
    module = module_of(pick(name, NAMES, "there is no lesson"))
    lesson: Lesson = importlib.import_module(f"ciphergauge.lessons.{module}").LESSON
    return lesson


def lessons() -> list[Lesson]:
    return list(map(find_lesson, NAMES))
