"""What the classifier is taught: the specialists' phrases, and general ones about everything else."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from intake_desk_service.domain.profile import Profile
from intake_desk_service.models.builtin.text.lexicon import data_file, meanings_of
from intake_desk_service.models.builtin.text.tokens import words_of

OUTSIDE = "(outside)"
"""Stands for a specialist in the label of what none covers."""
FILLER = "(filler)"
"""The same for greetings, signatures and "could you take a look?", which say nothing of the topic."""

UNCLAIMED_CLASSES = 2
"""These two come first."""

FEW_PHRASES = 60
"""With fewer, a specialist is also recognised by its keywords."""
MOST_PHRASES = 2000
"""Of one specialist or tool. With the next, it bounds the training that a remote specialist can cause."""
LONGEST_PHRASE = 500
_TIMES = ("yesterday", "in March", "since Monday", "on 3 May at 10:00", "desde ayer", "antes del 3 de mayo")


class Label(NamedTuple):
    specialist: str
    tool: str | None = None


class Lesson(NamedTuple):
    text: str
    classes: tuple[int, ...]
    weight: float = 1.0


@dataclass(frozen=True)
class Topic:
    keywords: frozenset[str]
    phrases: tuple[str, ...]


def labels_of(roster: Sequence[Profile]) -> list[Label]:
    labels = [Label(OUTSIDE), Label(FILLER)]
    for profile in roster:
        labels += [Label(profile.name, tool.name) for tool in profile.tools] or [Label(profile.name)]
    return labels


def examples_of(profile: Profile) -> list[str]:
    return [*profile.examples, *(example for tool in profile.tools for example in tool.examples)]


def has_few_phrases(profile: Profile) -> bool:
    return len(examples_of(profile)) < FEW_PHRASES


def lessons_for(roster: Sequence[Profile]) -> list[Lesson]:
    labels = labels_of(roster)
    lessons = [Lesson(phrase, (1,)) for phrase in data_file("filler.txt").splitlines()]
    classes = {
        profile.name: tuple(index for index, label in enumerate(labels) if label.specialist == profile.name)
        for profile in roster
    }
    subjects = {profile.name: _subject(profile) for profile in roster}
    for topic in _topics():
        # A topic that a specialist covers is no longer out of scope: its phrases become that specialist's.
        owners = tuple(index for name in classes if topic.keywords & subjects[name] for index in classes[name])
        lessons += (Lesson(phrase, owners or (0,), 1.0 if owners else 0.5) for phrase in topic.phrases)
    for profile in roster:
        own = list(_own_lessons(profile, classes[profile.name]))
        weight = min(4.0, max(1.0, FEW_PHRASES / len(own)))
        lessons += (Lesson(text[:LONGEST_PHRASE], indexes, weight) for text, indexes in own)
    lessons += list(_padded(lessons))
    return lessons + [Lesson(phrase, owners, 0.5) for phrase, owners in _choices(roster).items()]


def _choices(roster: Sequence[Profile]) -> dict[str, tuple[int, ...]]:
    """Each phrase of several words for a slot's choice, with the tools that take it."""
    labels, owners = labels_of(roster), dict[str, tuple[int, ...]]()
    for profile in roster:
        for tool in profile.tools:
            phrases = (phrase for slot in tool.slots.values() for each in slot.choices.values() for phrase in each)
            for phrase in dict.fromkeys(each for each in phrases if " " in each):
                owners[phrase] = (*owners.get(phrase, ()), labels.index(Label(profile.name, tool.name)))
    return owners


def _padded(lessons: Sequence[Lesson]) -> Iterator[Lesson]:
    """Some phrases again, with a time, courtesies or stray words, which teaches that those do not change a request."""
    chance = Random(0)
    fillers = [each.text for each in lessons if each.classes == (1,)]
    strays = [word for each in lessons if each.classes[0] < UNCLAIMED_CLASSES for word in each.text.split()]
    for text, classes, weight in lessons:
        claimed = classes[0] >= UNCLAIMED_CLASSES
        if claimed and chance.random() < 0.4:
            yield Lesson(" ".join([text, *chance.choices(strays, k=4)]), classes, weight * 0.5)
        if classes != (1,) and chance.random() < 0.25:
            yield Lesson(f"{text.rstrip('.?')} {chance.choice(_TIMES)}", classes, weight * 0.5)
        if classes != (1,) and chance.random() < (0.4 if claimed else 0.25):
            before, after = chance.choices(fillers, k=2)
            yield Lesson(f"{before} {text} {after * chance.randrange(2)}", classes, weight * 0.6)


def fingerprint(roster: Sequence[Profile]) -> str:
    """Changes with anything that changes what is learned: the phrases, and this package's own code and data."""
    digest = hashlib.sha256(repr([labels_of(roster), *(list(_own_lessons(each, None)) for each in roster)]).encode())
    digest.update(repr(_choices(roster)).encode())
    package = files("intake_desk_service.models.builtin")
    for file in sorted(
        (each for folder in ("text", "learning", "data") for each in (package / folder).iterdir()),
        key=lambda file: file.name,
    ):
        if file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()[:24]


def _own_lessons(profile: Profile, classes: tuple[int, ...] | None) -> Iterator[tuple[str, tuple[int, ...]]]:
    classes = classes or tuple(range(len(profile.tools)))
    for text in (" ".join(words_of(profile.name)), profile.description, *profile.examples[:MOST_PHRASES]):
        yield text, classes
    for tool, index in zip(profile.tools, classes, strict=False):
        for text in (" ".join(words_of(tool.name)), tool.description, *tool.examples[:MOST_PHRASES]):
            yield text, (index,)


def _subject(profile: Profile) -> set[str]:
    """The words in which a specialist says what it is about. One with many phrases has said it in those."""
    texts = [profile.name]
    if has_few_phrases(profile):
        texts += [
            *(tool.name for tool in profile.tools),
            profile.description,
            *(() if profile.tools else profile.examples[:3]),
        ]
    return meanings_of(" ".join(texts))


@cache
def _topics() -> tuple[Topic, ...]:
    """Each block of the file is a line of keywords in brackets, then phrases."""
    blocks = (block.strip().splitlines() for block in data_file("outside.txt").split("\n\n"))
    return tuple(Topic(frozenset(meanings_of(head)), tuple(phrases)) for head, *phrases in blocks)
