"""The folder of a written site. A list in it says which files are the site's, and what each was made from."""

import os
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from projections.site.file_names import WRITTEN
from scorebook.files.writing import refusing_if_unwritable, write_whole
from scorebook.refusals import Refusal
from scorebook.support.words import some_of

LIST = ".scorebook-site.json"


class Written(NamedTuple):
    """`source` is a digest of all that the file was made from, and `content` of the file itself."""

    source: str = ""
    content: str = ""
    size: int = -1


_LISTED = TypeAdapter(dict[str, Written])


def digest_of(*parts: object) -> str:
    return sha256(repr(parts).encode(errors="replace")).hexdigest()[:24]


def write_page(folder: Path, name: str, data: bytes, source: str) -> tuple[Written, bool]:
    """Write a file unless it is there as it should be. Return its entry, and whether it was written."""
    path, entry = folder / name, Written(source, sha256(data).hexdigest()[:24], len(data))
    with refusing_if_unwritable(path):
        if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
            return entry, False
        path.parent.mkdir(exist_ok=True)
        partial = path.with_name(f".{path.name}.part")  # so that a host never serves half a page
        partial.write_bytes(data)
        partial.replace(path)
    return entry, True


class SiteFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.files = path, dict[str, Written]()
        with refusing_if_unwritable(path):
            if path.exists() and not path.is_dir():
                raise Refusal(f"{path} is a file. Name a folder for the site.")
            if (path / LIST).is_file():
                try:
                    listed = _LISTED.validate_json((path / LIST).read_bytes())
                except ValidationError:
                    raise Refusal(f"{path / LIST} is damaged. Write the site to a new folder.") from None
                self.files = {name: own for name, own in listed.items() if WRITTEN.fullmatch(name)}

    def claim(self, names: Iterable[str]) -> None:
        """List the files before they are written, so that a run which is stopped can be taken up again."""
        new = [name for name in names if name not in self.files]
        if others := [name for name in new if os.path.lexists(self.path / name)]:
            raise Refusal(
                f"{self.path} has {some_of(others, 3)}, which the site would replace. "
                "Move that, or choose another folder."
            )
        if new:
            with refusing_if_unwritable(self.path):
                self.path.mkdir(parents=True, exist_ok=True)
            self.save(dict.fromkeys(new, Written()))

    def is_current(self, name: str, source: str) -> bool:
        known = self.files[name]
        try:
            return known.source == source and (self.path / name).stat().st_size == known.size
        except OSError:
            return False

    def remove_all_but(self, names: Iterable[str]) -> tuple[int, list[str]]:
        """Delete the site's files that it no longer has.

        Return how many, and those kept for having been edited.
        """
        removed, edited = 0, []
        for name in sorted(self.files.keys() - set(names)):
            path, known = self.path / name, self.files.pop(name)
            with refusing_if_unwritable(path):
                if path.is_file() and sha256(path.read_bytes()).hexdigest()[:24] == known.content:
                    path.unlink()
                    removed += 1
                elif path.exists():
                    edited.append(name)
        return removed, edited

    def save(self, written: Mapping[str, Written]) -> None:
        self.files |= written
        data, path = _LISTED.dump_json(dict(sorted(self.files.items()))), self.path / LIST
        if not path.is_file() or path.read_bytes() != data:
            write_whole(path, [data])
