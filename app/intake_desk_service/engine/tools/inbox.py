"""Directories whose files are named by their path inside. Nothing outside is read, not even through a link."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from intake_desk import Attachment, File, ToolError

MOST_FILES = 200_000

Found = tuple[Attachment, Path]


@dataclass(frozen=True)
class Inbox:
    roots: Sequence[Path]
    max_bytes: int

    def read(self, reference: str, most: int | None = None) -> File | None:
        """All of the file, or its first `most` bytes."""
        found = self._at(reference) or self._named(reference)
        if found is None:
            return None
        listed, path = found
        if most is None and listed.size > self.max_bytes:
            raise ToolError(
                f"{listed.id} is over the limit of {self.max_bytes} bytes.",
                es=f"{listed.id} supera el límite de {self.max_bytes} bytes.",
            )
        try:
            with path.open("rb") as file:
                return File(listed.id, listed.name, listed.size, file.read(most))
        except OSError as error:
            raise ToolError(
                f"{listed.id} cannot be read: {error.strerror}.", es=f"No se puede leer {listed.id}: {error.strerror}."
            ) from None

    def listing(self) -> list[Attachment]:
        found = (_described(root, relative, entry) for root, relative, entry in self._walk())
        return sorted({listed for listed in found if listed}, key=lambda listed: listed.id)

    def _at(self, reference: str) -> Found | None:
        written = reference.replace("\\", "/")
        places = [(root, path) for root in self.roots for path in (root / written.lstrip("/"), root / written)]
        return next((found for root, path in places if (found := _inside(root, path))), None)

    def _named(self, name: str) -> Found | None:
        wanted = name.casefold()
        matches = [
            found
            for root, relative, entry in self._walk()
            if wanted in (entry.name.casefold(), relative.casefold()) and (found := _inside(root, Path(entry.path)))
        ]
        if len(matches) > 1:
            paths = ", ".join(listed.id for listed, _ in matches[:5])
            raise ToolError(
                f'{len(matches)} files are named "{name}", such as {paths}. Give the path.',
                es=f'Hay {len(matches)} archivos llamados "{name}", como {paths}. Indica la ruta.',
            )
        return matches[0] if matches else None

    def _walk(self) -> Iterator[tuple[Path, str, os.DirEntry[str]]]:
        entries = ((root, relative, entry) for root in self.roots for relative, entry in _entries(root, ""))
        for seen, each in enumerate(entries):
            if seen == MOST_FILES:
                raise ToolError(
                    f"The inbox has more than {MOST_FILES} files, too many to search. Give a file's whole path.",
                    es=f"La bandeja tiene más de {MOST_FILES} archivos, demasiados para buscar. Indica la ruta entera.",
                )
            yield each


def _entries(directory: Path | str, relative: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    try:
        with os.scandir(directory) as listed:
            visible = [entry for entry in listed if not entry.name.startswith(".")]
    except OSError:
        return
    for entry in visible:
        if entry.is_dir(follow_symlinks=False):
            yield from _entries(entry.path, f"{relative}/{entry.name}")
        else:
            yield f"{relative}/{entry.name}", entry


def _described(root: Path, relative: str, entry: os.DirEntry[str]) -> Attachment | None:
    """Resolving a path is slow, and only a link can lead outside."""
    if not entry.is_file(follow_symlinks=False):
        found = _inside(root, Path(entry.path))
        return found[0] if found else None
    try:
        return Attachment(relative, entry.name, entry.stat().st_size)
    except OSError:
        return None


def _inside(root: Path, path: Path) -> Found | None:
    try:
        real = path.resolve()
        relative = real.relative_to(root.resolve())
        return (Attachment(f"/{relative.as_posix()}", real.name, real.stat().st_size), real) if real.is_file() else None
    except (ValueError, OSError, RuntimeError):
        return None
