"""Takes other people's results CSVs into the log, and says what came of each."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ciphergauge.errors import Error
from ciphergauge.history.export import MAX_LABEL, labelled
from ciphergauge.history.importing import read_results
from ciphergauge.history.log import Log, Tally
from ciphergauge.text import counted, readable

_MOST_NAMED = 3


class Imported(NamedTuple):
    path: Path
    added: Tally = Tally()
    known: Tally = Tally()  # what was there already
    error: Error | None = None

    def __str__(self) -> str:
        added = f"imported {self.added}" if any(self.added) else "nothing new"
        known = f"; {self.known} already in the history" if any(self.known) else ""
        return f"{readable(self.path.name)}: {added}{known}."


def import_results(log: Log, path: Path, label: str = "") -> Imported:
    """All or none. What has no label gets *label*, or else the file's stem."""
    runs, comparisons = read_results(path)
    label = (label or path.stem)[-MAX_LABEL:]
    added = log.add_all(labelled(runs, label), labelled(comparisons, label))
    return Imported(path, added, Tally(len(runs) - added.runs, len(comparisons) - added.comparisons))


def import_each(log: Log, paths: Iterable[Path]) -> Iterator[Imported]:
    """A file that fails does not stop the rest. Files of one name are told apart by a number."""
    namesakes: dict[str, dict[Path, int]] = {}
    for path in paths:
        numbers = namesakes.setdefault(path.stem.casefold(), {})
        number = numbers.setdefault(path.absolute(), len(numbers) + 1)
        try:
            yield import_results(log, path, path.stem if number == 1 else f"{path.stem} #{number}")
        except Error as error:
            yield Imported(path, error=error)


def totals(imports: Sequence[Imported]) -> str:
    fresh = [each.added for each in imports if any(each.added)]
    failed = sum(each.error is not None for each in imports)
    added = Tally(sum(each.runs for each in fresh), sum(each.comparisons for each in fresh))
    source = f"from {len(fresh):,} of {counted(len(imports), 'file')}"
    parts = [f"Imported {added} {source}." if fresh else "Nothing was imported."]
    if repeated := len(imports) - len(fresh) - failed:
        parts.append(f"{counted(repeated, 'file')} had nothing new.")
    if failed:
        parts.append(f"{counted(failed, 'file')} could not be imported.")
    return " ".join(parts)


def summary(imports: Sequence[Imported]) -> str:
    """In a few lines: the totals, the first files that were refused or had nothing new, and each hint once."""
    refused = [f"{readable(each.path.name)}: {each.error.cause}." for each in imports if each.error]
    hints = dict.fromkeys(each.error.hint for each in imports if each.error and each.error.hint)
    if len(imports) == 1:
        return " ".join([*refused, *hints]) or str(imports[0])
    repeated = [str(each) for each in imports if not each.error and not any(each.added)]
    more = [f"And {len(refused) - _MOST_NAMED:,} more."] if len(refused) > _MOST_NAMED else []
    return "\n".join([" ".join([totals(imports), *hints]), *[*refused, *repeated][:_MOST_NAMED], *more])
