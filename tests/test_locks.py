import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def pins(path):
    return set(re.findall(r"(?m)^([\w.-]+)==(\S+)", path.read_text(encoding="utf-8")))


def test_the_installers_hold_the_versions_that_are_tested():
    tested, frozen = pins(ROOT / "requirements.lock"), pins(ROOT / "packaging" / "requirements.lock")
    names = {name for name, _ in tested}
    assert {pin for pin in frozen if pin[0] in names} <= tested
    dependencies = (
        (ROOT / "pyproject.toml").read_text(encoding="utf-8").partition("dependencies = [")[2].partition("]")[0]
    )
    assert {name.lower() for name in re.findall(r'"([\w-]+)', dependencies)} <= {name for name, _ in frozen}
