"""Folders, zips and gzip, opened within limits."""

import io
import lzma
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from incidentweave.errors import InputError, located_in
from incidentweave.formats.files import MAX_BYTES, TOO_LARGE, is_gzip, read_bytes, unpack
from incidentweave.formats.news.found import File

MAX_UNPACKED_BYTES = 2**30
MAX_FILES = 100_000
MAX_NESTING = 3

_ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
_UTF8_FLAG = 0x800
_OFFICE_PART = re.compile(r"word/document\d*\.xml|xl/workbook\.xml")
# What systems, Word and browsers leave beside the files that people mean.
_LITTER = re.compile(r"(^|/)(\.[^/.]|~\$|__MACOSX/|thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_PAGE_ASSETS = re.compile(r"(.*?)_files/")


def files_at(path: Path) -> Iterator[File]:
    """A file, or all those in a folder."""
    if not path.is_dir():
        with located_in(path):
            content = read_bytes(path)
        yield File(path.as_posix(), content)
        return
    inside = {each.relative_to(path).as_posix(): each for each in path.rglob("*") if each.is_file()}
    for name in worth_reading(inside):
        with located_in(inside[name]):
            content = read_bytes(inside[name])
        yield File(f"{path.resolve().name}/{name}", content, is_incidental=True)


def worth_reading(paths: Iterable[str]) -> list[str]:
    """In the order that a file manager shows, with 2 before 10."""
    kept = [path for path in paths if not _LITTER.search(path)]
    pages = {path.rpartition(".")[0] for path in kept if path.lower().endswith((".htm", ".html"))}
    return sorted(
        (p for p in kept if not ((assets := _PAGE_ASSETS.match(p)) and assets[1] in pages)),
        key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.casefold()),
    )


def open_zip(content: bytes) -> zipfile.ZipFile | None:
    if not content.startswith(_ZIP_MAGIC):
        return None
    try:
        return zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError("it is damaged or cut short") from None


def office_part(package: zipfile.ZipFile) -> zipfile.ZipInfo | None:
    """The main part of a Word or Excel file, each of which is a zip."""
    return next((each for each in package.filelist if _OFFICE_PART.fullmatch(_path_of(each))), None)


def _path_of(member: zipfile.ZipInfo) -> str:
    """Windows may write backslashes, and macOS writes UTF-8 without saying so."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _members(package: zipfile.ZipFile) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    """Those worth reading, with their paths. Several may have the same."""
    by_path = defaultdict(list)
    for member in package.filelist:
        by_path[_path_of(member)].append(member)
    for path in worth_reading(path for path in by_path if not path.endswith("/")):
        yield from ((path, member) for member in by_path[path])


def read_member(package: zipfile.ZipFile, name: str | zipfile.ZipInfo) -> bytes:
    size = (package.getinfo(name) if isinstance(name, str) else name).file_size
    if size > MAX_BYTES:
        raise InputError(f"unpacked, {TOO_LARGE}")
    try:
        with package.open(name) as member:
            return member.read(size + 1)
    except NotImplementedError:
        raise InputError("it is packed in a way that cannot be read; zip it again") from None
    except RuntimeError:
        raise InputError("it is locked with a password; unpack it first") from None
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError):
        raise InputError("it is damaged or cut short") from None


class Unpacker:
    """Keeps count of what one import has unpacked."""

    def __init__(self) -> None:
        self.bytes = 0
        self.files = 0

    def unpack(self, file: File, depth: int = 0) -> Iterator[File]:
        with located_in(file.path):
            is_gzipped = is_gzip(file.content)
            package = open_zip(file.content)
            if package:
                self._count(len(package.filelist), sum(e.file_size for e in package.filelist))
                if office_part(package):
                    self.files -= len(package.filelist)
                    package = None
            if (is_gzipped or package) and depth == MAX_NESTING:
                raise InputError(f"it is packed more than {MAX_NESTING} levels deep")
            if is_gzipped:
                file = File(file.path, unpack(file.content), file.is_incidental)
                self._count(0, len(file.content))
        if is_gzipped:
            yield from self.unpack(file, depth + 1)
        elif package:
            for name, member in _members(package):
                with located_in(path := f"{file.path}/{name}"):
                    content = read_member(package, member)
                yield from self.unpack(File(path, content, is_incidental=True), depth + 1)
        else:
            yield file

    def _count(self, files: int, size: int) -> None:
        self.files += files
        self.bytes += size
        if self.files > MAX_FILES:
            raise InputError(f"it holds more than {MAX_FILES:,} files; import it in parts")
        if self.bytes > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 2**20
            raise InputError(f"it unpacks to more than {limit:,} MB; import it in parts")
