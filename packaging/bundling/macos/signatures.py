"""Verifies ad-hoc signatures where there is no `codesign`. The layout is that of XNU's <kern/cs_blobs.h>.

Apple silicon kills a process that maps a page whose digest is not the one in its binary's code directory.
"""

import hashlib
import plistlib
import struct
from collections.abc import Iterator
from pathlib import Path

from bundling.macos.macho import Binary

_CODE_DIRECTORY = 0xFADE0C02
_DIGESTS = {1: "sha1", 2: "sha256"}
_INFO_PLIST, _RESOURCES = -1, -3  # slots before that of the first page


def is_intact(binary: Binary, sealed: dict[int, bytes] | None = None) -> bool:
    """Whether it is signed, and its pages and the *sealed* slots have the digests that were signed."""
    if binary.signature_offset is None:
        return False
    data = binary.path.read_bytes()
    code, signature = data[: binary.signature_offset], data[binary.signature_offset :]
    index = struct.iter_unpack(">2I", signature[12 : 12 + 8 * int.from_bytes(signature[8:12])])
    directories = [signature[at:] for _, at in index if int.from_bytes(signature[at : at + 4]) == _CODE_DIRECTORY]
    for directory in directories:
        first, size, kind, page_bits = struct.unpack_from(">I16xBBxB", directory, 16)
        page = 1 << page_bits
        slots = {start // page: code[start : start + page] for start in range(0, len(code), page)} | (sealed or {})
        for slot, content in slots.items():
            if not directory.startswith(hashlib.new(_DIGESTS[kind], content).digest(), first + slot * size):
                return False
    return bool(directories)


def faults_of_seal(app: Path, program: Binary) -> Iterator[str]:
    """The main program signs Info.plist and a list of the digests of all else."""
    contents = app / "Contents"
    listing = (contents / "_CodeSignature" / "CodeResources").read_bytes()
    if not is_intact(program, {_INFO_PLIST: (contents / "Info.plist").read_bytes(), _RESOURCES: listing}):
        yield "the signature does not cover Info.plist and the list of resources"
    listed = plistlib.loads(listing)["files2"]
    files = [path for path in (contents / "Resources").rglob("*") if path.is_symlink() or path.is_file()]
    present = {path.relative_to(contents).as_posix(): path for path in files}
    yield from (f"{name} was sealed, and is missing" for name in listed if not (contents / name).exists())
    for name, path in present.items():
        if path.is_symlink():
            intact = listed.get(name, {}).get("symlink") == str(path.readlink())
        else:
            intact = listed.get(name, {}).get("hash2") == hashlib.sha256(path.read_bytes()).digest()
        if not intact:
            yield f"{name} is not as it was sealed"
