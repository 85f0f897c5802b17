"""What can be told of a file without its key."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ciphergauge.errors import Error
from ciphergauge.files.source import open_source
from ciphergauge.formats import container
from ciphergauge.formats.chunks import CHUNK_SIZE
from ciphergauge.formats.header import HEADER_SIZE, VERSION, Header
from ciphergauge.measure.meter import Meter
from ciphergauge.measure.run import Operation
from ciphergauge.operations.job import Job
from ciphergauge.progress import Progress
from ciphergauge.text import counted, valid_unicode


@dataclass(frozen=True)
class Inspection:
    job: Job
    header: Header
    layout: container.Layout
    file_bytes: int

    def facts(self) -> dict[str, str]:
        settings, layout = self.header.settings, self.layout
        content = "file and padding" if settings.mode.whole_blocks else "file"
        return {
            "Cipher": settings.title,
            "Key": self.header.recipe.describe(),
            "Format": f"container, version {VERSION}, {counted(layout.chunks, 'chunk')}",
            "Size": f"{self.file_bytes:,} B = {content} {layout.ciphertext:,} "
            f"+ header {HEADER_SIZE} + tags {layout.tags:,}",
        }

    def as_json(self) -> dict[str, object]:
        settings, recipe, layout = self.header.settings, self.header.recipe, self.layout
        padded = settings.mode.whole_blocks
        return {
            "input": "-" if self.job.path is None else valid_unicode(str(self.job.path)),
            "format": "container",
            "version": VERSION,
            "cipher": settings.cipher.name,
            "bits": settings.bits,
            "mode": settings.mode,
            "mac": settings.mac,
            "key_method": recipe.method,
            "iterations": recipe.iterations or None,
            "memory_bytes": 1024 * recipe.memory_kib or None,
            "lanes": recipe.lanes or None,
            "key_salt": recipe.salt.hex() if recipe.method.stretches else None,
            "file_salt": self.header.file_salt.hex(),
            "input_bytes": self.file_bytes,
            "chunks": layout.chunks,
            "header_bytes": HEADER_SIZE,
            "tag_bytes": layout.tags,
            "ciphertext_bytes": layout.ciphertext,
            "payload_bytes": None if padded else layout.ciphertext,
            "padding_bytes": None if padded else 0,
        }


def inspect(path: Path | None, progress: Progress) -> Inspection:
    job = Job(Operation.VERIFY, path)
    try:
        with open_source(path, Meter(progress)) as source:
            header = container.Sealed(source).header
            if source.size is None:
                buffer = memoryview(bytearray(CHUNK_SIZE))
                while source.fill(buffer):
                    pass
            size = source.size or source.count
            return Inspection(job, header, container.layout_of(header.settings, size), size)
    except Error as error:
        raise error.about(job.name) from None


def refuse_if_hopeless(jobs: Sequence[Job]) -> None:
    """Raise the failure of a lone job that no secret could save, so that nobody is asked for one in vain."""
    if len(jobs) != 1 or (path := jobs[0].path) is None or (os.path.exists(path) and not os.path.isfile(path)):
        return
    try:
        with open_source(path, Meter(Progress())) as source:
            if jobs[0].operation is not Operation.ENCRYPT:
                container.Sealed(source)
    except Error as error:
        raise error.about(jobs[0].name) from None
