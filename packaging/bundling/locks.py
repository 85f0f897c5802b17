"""What a lock file holds."""

import re
from pathlib import Path


def requirements(lock: Path) -> dict[str, str]:
    """Each package's entries, with their hashes, by its name."""
    entries = re.findall(r"^\w(?:.*\\\n)*.*\n", lock.read_text(encoding="utf-8"), re.MULTILINE)
    named: dict[str, str] = {}
    for entry in entries:
        name = entry.partition("==")[0]
        named[name] = named.get(name, "") + entry
    return named
