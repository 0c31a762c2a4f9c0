"""The values that a read takes from the requests beside and before it. A write takes only what it points at."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from pydantic import JsonValue

from intake_desk_service.domain.briefing import Step
from intake_desk_service.models.builtin.planning.threads import leans_on_earlier
from intake_desk_service.models.builtin.reading import files
from intake_desk_service.models.builtin.reading.form import Form
from intake_desk_service.models.builtin.reading.parameters import Parameter
from intake_desk_service.models.builtin.reading.quantities import TIMES
from intake_desk_service.models.builtin.reading.reader import Reading
from intake_desk_service.models.builtin.reading.tools import KnownTool
from intake_desk_service.models.builtin.routing.scorer import Scorer
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.lexicon import meaning
from intake_desk_service.models.builtin.text.tokens import word_set
from intake_desk_service.models.builtin.values.times import rfc3339

SUBJECTS = ("name", "identifier", "file", "link")
"""The kinds of value that say what a request is about."""
_AGAIN = word_set("again same too also well vez nuevo mismo igual tambien")
_ELLIPTIC = (
    grammar.ARTICLES
    | grammar.POINTERS
    | grammar.PREPOSITIONS
    | grammar.CONJUNCTIONS
    | grammar.RESTRICTIONS
    | _AGAIN
    | word_set(
        """what how que tal one ones as now ahora lo otra otro please favor ok okay vale thanks gracias instead mejor
        no sorry perdon i meant mean digo queria decir do haz"""
    )
)
_EVERYTHING = word_set("everything anything anywhere overall general todo algo")


@dataclass(frozen=True)
class Given:
    """The values of another request's calls."""

    tool: KnownTool
    values: Mapping[str, Sequence[JsonValue]]

    @property
    def reads_files(self) -> bool:
        return not self.tool.orders and any(each.name in self.values for each in self.tool.of_kind("file"))


def given_in(steps: Iterable[Step], scorer: Scorer) -> list[Given]:
    """By tool, the last first."""
    by_tool: dict[KnownTool, dict[str, list[JsonValue]]] = {}
    for step in steps:
        if tool := scorer.tool(step.specialist, step.tool):
            values = by_tool.setdefault(tool, {})
            for name, value in step.arguments.items():
                known = values.setdefault(name, [])
                known += [each for each in (value if isinstance(value, list) else [value]) if each not in known]
    return [Given(tool, values) for tool, values in reversed(by_tool.items())]


def is_elliptic(reading: Reading) -> bool:
    """Whether it only gives this tool another value: "and ops-main?", "what about yesterday?", "only the open ones"."""
    form, passage = reading.form, reading.form.passage
    left = {at for each in reading.left if each.is_value for at in each.positions}
    nouns = {noun for each in form.tool.of_kind(*SUBJECTS) for noun in each.nouns}
    rest = [
        token.plain
        for at, token in enumerate(passage.tokens)
        if token.kind == "word" and at not in form.used | left and meaning(token.plain) not in nouns
    ]
    changes = bool(form.values or form.problems or left) or not _AGAIN.isdisjoint(rest)
    acts = any(each.reason == "action" for each in reading.left)
    bare = not form.guessed or leans_on_earlier(passage.tokens)
    if grammar.AMONG_THOSE.search(grammar.shape(passage.tokens)) and not passage.around.fresh:
        rest = [word for word in rest if not (grammar.is_light(word) or form.tool.vocabulary.asks_for(word))]
    return changes and bare and not acts and _ELLIPTIC.issuperset(rest)


def repeat(form: Form, before: Given) -> None:
    """Every value of the same tool's last call that the words do not replace."""
    timed, own_subject = _has(form, *TIMES), _has(form, "file", "identifier")
    adds = form.passage.word(0) in grammar.RESTRICTIONS
    for parameter in form.tool.parameters:
        values = before.values.get(parameter.name, ())
        replaced = (timed and parameter.kind in TIMES) or (own_subject and parameter.kind in ("file", "identifier"))
        if not replaced and (
            parameter.name not in form.values or (adds and _is_another_filter(form, parameter, values))
        ):
            for value in values:
                form.take(parameter, value)


def _is_another_filter(form: Form, parameter: Parameter, values: Sequence[JsonValue]) -> bool:
    """Among key=value filters, one for a key that the words do not give."""
    keys = {str(each).partition("=")[0] for each in form.values[parameter.name]}
    return parameter.is_list and all("=" in str(each) and str(each).partition("=")[0] not in keys for each in values)


def inherit(form: Form, others: Sequence[Given], beside: bool) -> bool:
    """From the nearest of the others that has something to give. `beside` is for those of the same message."""
    passage, before = form.passage, len(form.values)
    leans = leans_on_earlier(passage.tokens[1:] if beside else passage.tokens)
    if form.tool.orders:
        if form.missing and not form.files and (leans or not grammar.POINTERS.isdisjoint(passage.words)):
            files.attach(form, next(filter(None, map(_files, others)), []))
            # Who is paid and how much never come from there, but what the payment is for may.
            wanted = form.empty("identifier")[:1] if form.tool.orders.moves_an_amount else form.missing
            for parameter in wanted if others and form.missing and not form.files else ():
                _take_subject(form, parameter, others[0])
                form.guessed |= parameter.name in form.values
        return len(form.values) > before
    has_subject, timed = _has(form, *SUBJECTS), _has(form, *TIMES)
    general = not _EVERYTHING.isdisjoint(passage.words)
    for number, other in enumerate(others):
        related = other.tool.specialist == form.tool.specialist and (beside or number == 0)
        continues = (leans and (number == 0 or related)) or (related and not has_subject and not general)
        for parameter in dict.fromkeys(
            [*form.empty(*SUBJECTS), *(each for each in form.missing if each.kind == "integer")]
        ):
            optional = continues and (not has_subject or (related and parameter.is_list and parameter.kind == "name"))
            if parameter in form.missing or optional:
                _take_subject(form, parameter, other)
        # "Due before Friday" has a period only with the choice that says what it is a period of.
        chosen = [each.name for each in other.tool.of_kind("choice") if each.name in other.values and not each.is_list]
        if continues and related and not timed and (leans or beside or all(name in form.values for name in chosen)):
            _take_period(form, other)
        if form.missing and not form.files and (continues or leans):
            files.attach(form, _files(other))
        if len(form.values) > before and not form.missing:
            break
    return len(form.values) > before


def day_of(others: Sequence[Given], zone: tzinfo | None) -> datetime | None:
    """The day that the last request was about, which a clock time alone is then on."""
    for other in others[:1]:
        for parameter in other.tool.of_kind("since", "at"):
            for value in other.values.get(parameter.name, ()):
                return _moment(value, zone)
    return None


def _has(form: Form, *kinds: str) -> bool:
    return any(each.name in form.values or each.name in form.problems for each in form.tool.of_kind(*kinds))


def _files(other: Given) -> list[str]:
    return [str(value) for each in other.tool.of_kind("file") for value in other.values.get(each.name, ())]


def _take_subject(form: Form, parameter: Parameter, other: Given) -> None:
    if parameter.kind == "file":
        # What a write took in is now stored with the rest, and a question that needs no file is about all of it.
        is_stored = other.tool.orders and not form.missing and grammar.POINTERS.isdisjoint(form.passage.words)
        files.attach(form, [] if form.files or is_stored else _files(other))
        return
    alike = [
        each for each in other.tool.of_kind(parameter.kind) if each.name in other.values and _is_alike(each, parameter)
    ]
    same = [each for each in alike if each.name == parameter.name]
    # An account that was asked about is not therefore a supplier to filter by.
    sources = same or (alike if parameter in form.missing or parameter.is_list or other.tool.orders is None else [])
    taken = [value for values in form.values.values() for value in values]
    for source in sources[:1]:
        if (
            same
            or parameter in form.missing
            or parameter.kind == "identifier"
            or source.nouns_of_name & parameter.nouns_of_name
        ):
            for value in other.values[source.name]:
                if value not in taken:
                    form.take(parameter, value)


def _is_alike(one: Parameter, other: Parameter) -> bool:
    named = one.slot.names is not None and one.slot.names == other.slot.names
    return named or bool(one.nouns_of_name & other.nouns_of_name)


def _take_period(form: Form, other: Given) -> None:
    zone, second = form.passage.around.calendar.now.tzinfo, timedelta(seconds=1)
    sources = [
        each for each in other.tool.of_kind("since", "until") if each.name in other.values and not each.slot.cues
    ]
    targets = {each.kind: each for each in form.empty("since", "until") if not each.slot.cues}
    if any(each.kind not in targets for each in sources):
        return
    for source in sources:
        target, moment = targets[source.kind], _moment(other.values[source.name][0], zone)
        if moment:
            ends = source.kind == "until"
            moment += timedelta(days=ends and source.day_only)
            form.take(target, (moment - second * ends).date().isoformat() if target.day_only else rfc3339(moment))


def _moment(value: JsonValue, zone: tzinfo | None) -> datetime | None:
    try:
        moment = datetime.fromisoformat(str(value))
    except ValueError:
        return None
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
