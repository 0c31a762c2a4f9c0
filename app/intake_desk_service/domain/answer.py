"""From what the supervisor said and what its specialists found, to the request's answer and outcome."""

import re
from collections.abc import Iterable, Sequence

from intake_desk import Language, Text
from intake_desk_service.domain.excerpts import one_line
from intake_desk_service.domain.figures import unverified_figures
from intake_desk_service.domain.finding import Ending, Finding
from intake_desk_service.domain.language import language_of
from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.report import Unhandled
from intake_desk_service.domain.request import Briefings, Failure, Intake, Outcome, Verdict

FIRST_EXAMPLES = 6
QUOTED_CHARS = 300
FAILED = Text("{name} could not answer: {answer}", es="{name} no pudo responder: {answer}")
UNCERTAIN = Text(
    "The outcome at {name} is uncertain; check it before you ask again. {answer}",
    es="El resultado en {name} es incierto; compruébalo antes de volver a pedirlo. {answer}",
)
NO_FIT = Text("No specialist here covers that.", es="Ningún especialista de aquí cubre eso.")
NOT_DONE = Text('Not done: "{text}". {reason}', es="Sin hacer: «{text}». {reason}")
EXAMPLE = Text('for example, "{example}"', es="por ejemplo, «{example}»")
OFFER = Text("This desk can help with:", es="Esta mesa puede ayudar con:")


def conclude(intake: Intake, said: Ending, rounds: Sequence[Sequence[Finding]], offered: Sequence[Profile]) -> Verdict:
    """`rounds` holds the findings of each turn of the supervisor."""
    language, findings = intake.language, _standing(rounds)
    made = [finding for each in rounds for finding in each]
    if said.status == "completed" and not findings:
        # Nothing stands behind this text, so it is the model's own knowledge. Only a bare question is passed on.
        asks = is_one_question(said.text)
        said = Ending("needs_input" if asks else "declined", said.text if asks else "", said.unhandled, said.briefing)
    unhandled = _unhandled(intake, said, findings)
    outcome = _outcome(said, findings, unhandled)
    parts = _parts(said, findings, language)
    if outcome == "declined" and not unhandled:
        unhandled = [Unhandled(text=quoted(intake.text), reason=NO_FIT[language])]
        parts.append(NO_FIT[language])
    answer = _joined(parts, made, unhandled, language)
    unverified = _unverified(intake, answer, made)
    if outcome == "declined" and all(finding.status == "declined" and not finding.evidence for finding in findings):
        answer = f"{answer}\n\n{offer(offered, language)}"
    return Verdict(
        status="completed",
        outcome=outcome,
        answer=answer,
        unverified_figures=unverified,
        unhandled=tuple(unhandled),
        briefings=Briefings(
            supervisor=said.briefing,
            by_delegation={each.delegation_id: each.briefing for each in made if each.delegation_id and each.briefing},
        ),
    )


def salvage(intake: Intake, failure: Failure, findings: Sequence[Finding]) -> Verdict:
    """A request that was stopped keeps the answers that it has, and says what may have been written."""
    uncertain = [finding for finding in findings if finding.status == "uncertain"]
    answers = [finding.answer for finding in findings if finding.status == "completed"]
    unhandled = [part for finding in findings for part in finding.unhandled]
    answer = _joined([*answers, *_troubles(uncertain, intake.language)], findings, unhandled, intake.language)
    cancelled = failure.code == "cancelled"
    return Verdict(
        status="cancelled" if cancelled else "failed",
        answer=answer or None,
        unverified_figures=_unverified(intake, answer, findings),
        unhandled=tuple(unhandled),
        error=None if cancelled else failure,
    )


def offer(offered: Sequence[Profile], language: Language) -> str:
    return "\n".join([OFFER[language], *(f"- {each.name}: {about(each, language)}" for each in offered)])


def about(profile: Profile, language: Language) -> str:
    """A description in another language says less to the reader than an example in their own."""
    if profile.about:
        return profile.about[language]
    if language_of(profile.description, language) != language:
        for example in profile.examples[:FIRST_EXAMPLES]:
            if language_of(example) == language:
                return EXAMPLE[language].format(example=example)
    return profile.description


def quoted(text: str) -> str:
    return one_line(text, QUOTED_CHARS)


def is_one_question(text: str) -> bool:
    return re.fullmatch(r"(?:[^.!?\n]|\.(?=\w)){1,300}\?", text.strip()) is not None


def _outcome(said: Ending, findings: Sequence[Finding], unhandled: Sequence[Unhandled]) -> Outcome:
    statuses = {finding.status for finding in findings}
    if "uncertain" in statuses:
        return "partial"
    did_some = any(finding.answered or finding.wrote for finding in findings)
    if did_some and statuses & {"failed", "cancelled"}:
        return "partial"
    if said.status == "needs_input" or "needs_input" in statuses:
        return "needs_input"
    if not did_some:
        return "declined"
    return "partial" if unhandled else "answered"


def _unhandled(intake: Intake, said: Ending, findings: Sequence[Finding]) -> list[Unhandled]:
    parts = list(said.unhandled)
    for finding in findings:
        parts += finding.unhandled
        if not finding.unhandled and not finding.answered and finding.status != "needs_input":
            parts.append(Unhandled(text=quoted(finding.question), reason=finding.answer or NO_FIT[intake.language]))
    if said.status == "declined" and said.text and not parts:
        parts.append(Unhandled(text=quoted(intake.text), reason=said.text))
    return list(dict.fromkeys(parts))


def _parts(said: Ending, findings: Sequence[Finding], language: Language) -> list[str]:
    answers = [finding.answer for finding in findings if finding.answered]
    refusals = [each.answer for each in findings if each.status in ("completed", "declined") and not each.answered]
    questions = [finding.answer for finding in findings if finding.status == "needs_input"]
    troubles = _troubles(findings, language)
    if said.status == "needs_input":
        return [*answers, *troubles, said.text]
    if not answers:
        # With nothing done, a model's summary could only claim more than happened.
        reasons = [said.text] if said.status == "declined" and said.text else refusals
        return [*reasons, *troubles, *questions]
    lost = said.status == "declined" or not said.text or (_has_figures(*answers) and not _has_figures(said.text))
    restored = [answer for answer in answers if lost and answer not in said.text]
    return [said.text, *restored, *troubles, *(questions if "?" not in said.text else [])]


def _standing(rounds: Sequence[Sequence[Finding]]) -> list[Finding]:
    standing: list[Finding] = []
    for findings in rounds:
        standing = [*(old for old in standing if not any(_supersedes(new, old) for new in findings)), *findings]
    return standing


def _supersedes(new: Finding, old: Finding) -> bool:
    """A later answer settles its specialist's question or refusal, and any failure of the very same question."""
    if not new.answered or old.wrote or old.turned_down or old.status == "uncertain":
        return False
    if new.question == old.question:
        return not old.answered or (new.specialist == old.specialist and bool(old.unhandled))
    return new.specialist == old.specialist and old.status in ("needs_input", "declined")


def _troubles(findings: Sequence[Finding], language: Language) -> list[str]:
    return [
        (UNCERTAIN if each.status == "uncertain" else FAILED)[language].format(name=each.specialist, answer=each.answer)
        for each in findings
        if each.status in ("failed", "cancelled", "uncertain")
    ]


def _unverified(intake: Intake, answer: str, findings: Sequence[Finding]) -> tuple[str, ...]:
    asked = [intake.text, *(turn.text for turn in intake.thread), *(file.name for file in intake.attachments)]
    errors = [finding.error.message for finding in findings if finding.error]
    return tuple(unverified_figures(answer, [*asked, *errors, *(text for each in findings for text in each.evidence)]))


def _joined(
    parts: Sequence[str], findings: Sequence[Finding], unhandled: Iterable[Unhandled], language: Language
) -> str:
    """The parts, after each notice and before each thing left undone that they do not already tell."""
    untold = [note for finding in findings for note in finding.notices if not any(note in part for part in parts)]
    told = "\n".join([*untold, *parts])
    left = [
        NOT_DONE[language].format(text=each.text.rstrip(".?! "), reason=each.reason).strip()
        for each in unhandled
        if not each.reason or each.reason not in told
    ]
    return "\n\n".join(dict.fromkeys(part for part in (*untold, *parts, "\n".join(left)) if part))


def _has_figures(*texts: str) -> bool:
    return any(re.search(r"\d", text) for text in texts)
