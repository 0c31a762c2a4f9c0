"""Writing a file whose name came from a desk."""

import re
from itertools import count
from pathlib import Path

from intake_desk_service.cli.running import CommandError

NAME_BYTES = 200


def save_new(directory: Path, name: str, content: bytes) -> Path:
    """It stays in the directory, is not hidden and replaces no other file. One that is already there is not copied."""
    plain = re.sub(r"[^\w .,()+-]", "_", name).encode()[-NAME_BYTES:].decode(errors="ignore")
    first = directory / (plain.strip(" .-") or "file")
    try:
        directory.mkdir(parents=True, exist_ok=True)
        paths = (first.with_stem(f"{first.stem}-{number}") if number > 1 else first for number in count(1))
        while True:
            path = next(paths)
            if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
                return path
            if not path.exists() and not path.is_symlink():
                with path.open("xb") as file:
                    file.write(content)
                return path
    except OSError as error:
        raise CommandError(f"Cannot save {first}: {error.strerror}. It is still in the console.") from None
