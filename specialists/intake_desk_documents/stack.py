"""Reading the many files that one question is about."""

import asyncio
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from intake_desk import Attachment, Text, ToolContext, ToolError
from intake_desk_documents import extraction
from intake_desk_documents.document import Document, each_in
from intake_desk_documents.identity import has_number
from intake_desk_documents.results import Fields, Note, Unreadable
from intake_desk_documents.signatures import is_document
from intake_desk_documents.wording.notes import NOTES

# In a larger inbox, a number that is found in a file named after it is looked for no further.
SMALL_INBOX = 200
MAX_REPORTED = 10
READ_IN_PART = ("pages_skipped", "attachment_skipped")


@dataclass(frozen=True)
class Entry:
    document: Document
    fields: Fields
    position: int
    """Among the documents of its file."""

    @property
    def key(self) -> tuple[str, int]:
        return self.fields.file, self.position


@dataclass
class Stack:
    """What has been read for a call so far. Each file is read once, however often it is asked for."""

    context: ToolContext
    read: dict[str, list[Entry]] = field(default_factory=dict)
    unreadable: dict[str, Unreadable] = field(default_factory=dict)
    unread: set[str] = field(default_factory=set)
    """Those that a limit left out."""
    aside: set[str] = field(default_factory=set)
    """Those that were read in a search, and were not what it sought."""
    started: float = field(default_factory=time.monotonic)

    async def chosen(self, files: Sequence[str], numbers: Sequence[str], inbox: bool) -> list[Entry]:
        """From the files that are named, or else attached, or else in the inbox."""
        attached = [] if inbox else [each.id for each in self.context.attachments]
        given = await self.named(files) if files else await self.among(attached)
        if numbers:
            return await self._numbered(numbers, given, inbox)
        if files or given:
            return given
        return await self.inbox()

    async def named(self, references: Sequence[str]) -> list[Entry]:
        """A reference that ends in "/" is a folder of the inbox."""
        folders = tuple("/" + each.lstrip("/") for each in references if each.endswith("/"))
        entries = await self._entries([each for each in references if not each.endswith("/")], named=True)
        if folders:
            entries += await self.among([each.id for each in await self._in_inbox() if each.id.startswith(folders)])
        if len(references) == 1 and references[0] in self.unreadable:
            raise ToolError(self.unreadable[references[0]].reason)
        return distinct(entries)

    async def among(self, references: Sequence[str]) -> list[Entry]:
        """Passing over those that are no documents, such as logs."""
        return await self._entries(references, named=False)

    async def inbox(self) -> list[Entry]:
        return await self.among([each.id for each in await self._in_inbox()])

    async def in_inbox_by(self, numbers: Sequence[str]) -> list[Entry]:
        files = await self._in_inbox()
        if len(files) > SMALL_INBOX:
            digits = {max(re.findall(r"[1-9]\d*", number), key=len, default=number) for number in numbers}
            likely = [file.id for file in files if any(each in file.name for each in digits)]
            found = with_numbers(await self.among(sorted(likely, key=len)[:SMALL_INBOX]), numbers)
            if not missing_from(found, numbers):
                return found
        return with_numbers(await self.inbox(), numbers)

    def in_part(self) -> list[tuple[str, Note]]:
        """The files that may hold more documents than were read, and why."""
        firsts = [
            entries[0].fields for reference, entries in self.read.items() if entries and reference not in self.aside
        ]
        return [(each.document, note) for each in firsts for note in each.notes if note in READ_IN_PART]

    def report_gaps(self) -> dict[str, Any]:
        """Tells the desk what was not read, and returns the same as the fields of `Examined`."""
        failures = list(self.unreadable.values())
        for each in failures[:MAX_REPORTED]:
            self.context.report_unhandled(each.file, each.reason)
        if more := len(failures[MAX_REPORTED:]):
            self._report_many(more, Text("They could not be read either.", es="Tampoco se pudieron leer."))
        for name, note in self.in_part():
            self.context.report_unhandled(name, NOTES[note][self.context.language])
        if self.unread:
            self._report_many(len(self.unread), self._limits())
        return {"files": sum(map(bool, self.read.values())), "unreadable": failures, "unread": len(self.unread)}

    async def _numbered(self, numbers: Sequence[str], given: list[Entry], inbox: bool) -> list[Entry]:
        found = with_numbers(given, numbers)
        failed_before = dict(self.unreadable)
        if missing := missing_from(found, numbers):
            found += await self.in_inbox_by(missing)
        if (missing := missing_from(found, numbers)) and not inbox:
            uploads = [each.id for each in await self.context.files.available() if not is_in_inbox(each)]
            found += with_numbers(await self.among(uploads), missing)
        if not missing_from(found, numbers):
            # Other files' faults are beside the point once the document is found.
            self.unreadable, self.unread = failed_before, set()
            sought = {each.key for each in found}
            self.aside = {
                name for name, entries in self.read.items() if sought.isdisjoint(each.key for each in entries)
            }
        return distinct(found)

    async def _in_inbox(self) -> list[Attachment]:
        return [each for each in await self.context.files.available() if is_in_inbox(each)]

    async def _entries(self, references: Sequence[str], *, named: bool) -> list[Entry]:
        settings = self.context.settings
        new = [each for each in dict.fromkeys(references) if each not in self.read and each not in self.unreadable]
        room = max(0, settings.max_files - len(self.read) - len(self.unreadable))
        waiting, total, done = iter(new[:room]), len(new[:room]), 0

        async def read_in_turn() -> None:
            nonlocal done
            while (
                time.monotonic() - self.started < settings.stack_seconds and (each := next(waiting, None)) is not None
            ):
                await self._read(each, named)
                done += 1
                if total > 1 and (done == total or done % max(1, total // 20) == 0):
                    self.context.report_progress(done, total)

        async with asyncio.TaskGroup() as lanes:
            for _ in range(min(settings.workers, settings.max_waiting)):
                lanes.create_task(read_in_turn())
        self.unread = self.unread.union(new).difference(self.read, self.unreadable)
        return [entry for each in dict.fromkeys(references) for entry in self.read.get(each, ())]

    async def _read(self, reference: str, named: bool) -> None:
        context, name = self.context, reference
        try:
            file = await context.files.read(reference)
            name = file.name
            documents = each_in(await context.resources.reader.read(file)) if named or is_document(file.content) else []
        except ToolError as error:
            self.unreadable[reference] = Unreadable(file=name, reason=error.in_language(context.language))
        else:
            self.read[reference] = [
                Entry(each, extraction.fields(file, each, context.language), position)
                for position, each in enumerate(documents)
            ]

    def _report_many(self, count: int, reason: Text) -> None:
        files = Text(f"{count} more files", es=f"{count} archivos más")
        self.context.report_unhandled(files[self.context.language], reason[self.context.language])

    def _limits(self) -> Text:
        files, seconds = self.context.settings.max_files, f"{self.context.settings.stack_seconds:g}"
        return Text(
            f"One question reads up to {files} files, for up to {seconds} s. Name a folder or the files.",
            es=f"Una pregunta lee hasta {files} archivos, durante {seconds} s como mucho. Indica carpeta o archivos.",
        )


def is_in_inbox(file: Attachment) -> bool:
    return file.id.startswith("/")


def with_numbers(entries: Sequence[Entry], numbers: Sequence[str]) -> list[Entry]:
    """A number that no document has in full may be the end of one's: "412" for "PN-0412"."""
    found: list[Entry] = []
    for number in numbers:
        whole = [each for each in entries if has_number(each.fields, number)]
        found += whole or [each for each in entries if has_number(each.fields, number, ending=True)]
    return distinct(found)


def missing_from(entries: Sequence[Entry], numbers: Sequence[str]) -> list[str]:
    return [number for number in numbers if not with_numbers(entries, [number])]


def distinct(entries: Sequence[Entry]) -> list[Entry]:
    """A file may have been named twice, by its path and by its name."""
    return list({entry.key: entry for entry in entries}.values())
