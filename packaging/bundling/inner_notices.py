"""Notices of the code that Python and `cryptography` themselves contain, which their licence files leave out."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import Distribution
from pathlib import Path

_COMMENT = re.compile(r"(?m)(?:^#.*\n)+")
_GRANT = re.compile(r"(?is)(?=.*copyright).*(permission (is hereby|to use)|redistribution and use)")
_NOT_SHIPPED = {"site-packages", "dist-packages", "test", "idlelib"}
_INCORPORATED = "Licenses and Acknowledgements for Incorporated Software"
_LINKED_BY_DEBIAN = re.compile(r"(?s)Licenses for Software linked to\n=.*?(?=Files with other licenses)")

_OF_DEBIAN = """\
From the copyright file of Debian's {package}. It also names files that are not in this bundle, and
the bundle's Python may contain code that it does not name."""
_OF_BILL = """\
As the wheel's bills of materials list it. The wheel does not hold these works' own copyright
notices, which are in their sources. Where the Apache License 2.0 is offered it is the one taken,
and its text is in the entry for cryptography."""


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def of_standard_library(library: Path) -> str:
    """The licences that modules state in comments, which compiling drops."""
    notices = []
    for module in sorted(library.rglob("*.py")):
        name = module.relative_to(library)
        if _NOT_SHIPPED.isdisjoint(name.parts):
            comments = filter(_GRANT.match, _COMMENT.findall(_read(module)))
            notices += [f"{name.as_posix()}:\n\n{comment.strip()}" for comment in comments]
    return "\n\n".join(notices)


def of_interpreter(docs: Path = Path("/usr/share/doc")) -> str:
    """Python's own builds leave out the notices of its C code, and Debian's have them. Empty on other systems."""
    for file in sorted(docs.glob("python3.*/copyright"), key=lambda file: file.parent.name):
        if _INCORPORATED in (text := _read(file)):
            notices = _LINKED_BY_DEBIAN.sub("", text[text.index(_INCORPORATED) :])
            return f"{_OF_DEBIAN.format(package=file.parent.name)}\n\n{notices.strip()}"
    return ""


def _components(bill: Path) -> Iterator[str]:
    """*bill* is in CycloneDX's JSON. What it marks as excluded served only to build the wheel."""
    for component in json.loads(_read(bill)).get("components", ()):
        if component.get("scope") != "excluded":
            licences = [each.get("expression") or each["license"]["id"] for each in component.get("licenses", ())]
            author = re.sub(r" <.*?>", "", component.get("author", ""))
            facts = (f"{component['name']} {component['version']}", author, *licences)
            yield "; ".join(filter(None, facts))


def of_wheel(package: Distribution) -> str:
    """The code that was compiled into it, from its bills of materials (PEP 770). Empty if it has none."""
    bills = [Path(str(package.locate_file(file))) for file in package.files or () if ".dist-info/sboms/" in str(file)]
    lines = sorted({line for bill in bills for line in _components(bill)})
    return "\n".join([_OF_BILL, "", *lines]) if lines else ""
