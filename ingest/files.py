"""The files of a source: on disk, or in zip archives, which are read where they lie."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from ..database.errors import WordweftError
from .records import clean

MEGABYTE = 1_000_000
MOST_UNPACKED, MOST_MEMBERS, MOST_NESTED = 4000 * MEGABYTE, 500_000, 2
INNER_ARCHIVE = 200 * MEGABYTE
UTF8_NAMES = 0x800


@dataclass(frozen=True)
class File:
    """`title` names it in messages."""

    title: str
    size: int
    content: Callable[[], bytes]

    @classmethod
    def of(cls, path: Path) -> "File":
        return cls(str(path), path.stat().st_size, path.read_bytes)

    def __str__(self) -> str:
        return self.title

    @property
    def name(self) -> str:
        return Path(self.title).name

    @property
    def suffix(self) -> str:
        return Path(self.title).suffix.lower()

    def read(self, most: int) -> bytes:
        if self.size > most:
            raise WordweftError(f"{self} is larger than {most // MEGABYTE:,} MB. Split it into several files.")
        return self.content()

    def archive(self, most: int) -> zipfile.ZipFile:
        return _opened(self.title, io.BytesIO(self.read(most)))


def files_in(path: Path) -> dict[str, File]:
    """The files of a folder or an archive, by their relative paths. An archive counts as a folder."""
    if not path.is_dir():
        return _members(str(path), _opened(str(path), path), 1, [MOST_UNPACKED])
    found: dict[str, File] = {}
    for file in _walk(path):
        name = clean(file.relative_to(path).as_posix())
        if file.suffix.lower() == ".zip":
            found |= {f"{name}/{inner}": own for inner, own in files_in(file).items()} or {name: File.of(file)}
        else:
            found[name] = File.of(file)
    return found


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


def check_unpacked(title: str, sizes: int, most: int) -> None:
    """Python reads no more of a member than the size that the archive states."""
    if sizes > most:
        raise WordweftError(f"{title} unpacks to more than {most // MEGABYTE:,} MB. Split it into several files.")


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    seen = set()
    for parent, folders, files in os.walk(folder, onerror=refuse, followlinks=True):
        seen.add(Path(parent).resolve())
        folders[:] = [f for f in sorted(folders) if not is_hidden(f) and Path(parent, f).resolve() not in seen]
        yield from (Path(parent, name) for name in sorted(files) if not is_hidden(name))


def _opened(title: str, source: Path | io.BytesIO) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(source)
    except zipfile.BadZipFile as error:
        raise WordweftError(f"{title} is damaged, locked by a password, or not what its name says.") from error
    if len(archive.filelist) > MOST_MEMBERS:
        raise WordweftError(f"{title} holds more than {MOST_MEMBERS:,} files. Split it into several.")
    return archive


def _members(title: str, archive: zipfile.ZipFile, depth: int, room: list[int]) -> dict[str, File]:
    """Without a folder that wraps them all. `room` holds the bytes that the outermost archive has left."""
    if depth > MOST_NESTED:
        raise WordweftError(f"{title} lies in more than one other archive. Unpack it.")
    room[0] -= sum(member.file_size for member in archive.filelist)
    check_unpacked(title, MOST_UNPACKED - room[0], MOST_UNPACKED)
    named = [(_name(member), member) for member in archive.filelist if not member.is_dir()]
    named = sorted(
        ((name, own) for name, own in named if not any(map(is_hidden, set(name.parts) - {".."}))),
        key=lambda own: own[0],
    )
    wrapped = len({name.parts[0] for name, _ in named}) == 1 and all(len(name.parts) > 1 for name, _ in named)
    found: dict[str, File] = {}
    for path, member in named:
        name = "/".join(path.parts[wrapped:])
        file = File(f"{title}/{path}", member.file_size, partial(_unpacked, f"{title}/{path}", archive, member))
        if name in found:
            raise WordweftError(f"{title} holds two files called {name}. Unpack it, and rename one.")
        inner = _members(file.title, file.archive(INNER_ARCHIVE), depth + 1, room) if file.suffix == ".zip" else {}
        found |= {f"{name}/{below}": own for below, own in inner.items()} or {name: file}
    return found


def _name(member: zipfile.ZipInfo) -> PurePosixPath:
    """macOS writes names in UTF-8 without saying so, and Python then takes them for code page 437."""
    name = member.filename
    if not member.flag_bits & UTF8_NAMES and "\ufffd" not in (meant := name.encode("cp437").decode(errors="replace")):
        name = meant
    return PurePosixPath(clean(name).replace("\\", "/").lstrip("/"))


def _unpacked(title: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        cause = "locked by a password" if member.flag_bits & 1 else f"damaged: {error}"
        raise WordweftError(f"{title} is {cause}. Unpack the archive first.") from error
