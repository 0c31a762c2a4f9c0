"""Who issued the inbox's documents, so that the built-in model can tell their names in a request."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress

from intake_desk import Attachment, Files, Name, ToolError
from intake_desk_documents.document import each_in
from intake_desk_documents.fields.names import LEGAL_FORM
from intake_desk_documents.layout import fold
from intake_desk_documents.reader import Reader
from intake_desk_documents.signatures import format_of, is_document
from intake_desk_documents.stack import is_in_inbox

MAX_FILES = 200
# A larger file is probably a scan, and OCR is too dear for this.
MAX_BYTES = 256 * 1024
WAIT_SECONDS = 5
ABOUT_DOCUMENTS = re.compile(
    r"\b(?:invoic|bill|receipt|credit note|document|inbox|factur|fras?\b|recib|ticket|abono|rectificativa|bandeja)"
)


class Issuers:
    """Only a hint: the tools read the files themselves, so a name that is stale or missing changes no figure."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._by_file: dict[Attachment, set[str]] = {}
        self._indexing: asyncio.Task[None] | None = None

    async def mentioned_in(self, text: str, files: Files) -> list[Name]:
        if ABOUT_DOCUMENTS.search(fold(text)):
            if self._indexing is None or self._indexing.done():
                self._indexing = asyncio.create_task(self._index(files))
            await asyncio.wait([self._indexing], timeout=WAIT_SECONDS)
        said = set(_words(text))
        known = sorted({name for names in self._by_file.values() for name in names})
        return [Name("issuers", name, _aliases(name)) for name in known if said.intersection(_words(name))]

    def close(self) -> None:
        if self._indexing:
            self._indexing.cancel()

    async def _index(self, files: Files) -> None:
        small = [each for each in await files.available() if is_in_inbox(each) and each.size <= MAX_BYTES][:MAX_FILES]
        self._by_file = {each: self._by_file[each] for each in small if each in self._by_file}
        for each in small:
            if each not in self._by_file:
                self._by_file[each] = await self._issuers(each, files)

    async def _issuers(self, listed: Attachment, files: Files) -> set[str]:
        # The tool that is asked about a bad file says what is wrong with it.
        with suppress(ToolError):
            file = await files.read(listed.id)
            if is_document(file.content) and format_of(file.content) != "image":
                documents = each_in(await self._reader.read(file))
                return {each.fields["issuer"].value for each in documents if "issuer" in each.fields}
        return set()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]{3,}", fold(text))


def _aliases(name: str) -> Sequence[str]:
    form = LEGAL_FORM.search(fold(name))
    return [name[: form.start()]] if form else []
