"""From what the supervisor said and what its specialists found, to the request's answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from intake_desk import Language
from intake_desk_service.domain.figures import unverified_figures
from intake_desk_service.domain.language import language_of
from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.request import Failure, Intake, Outcome, Verdict

FindingStatus = Literal["completed", "needs_input", "declined", "failed", "cancelled", "uncertain"]

FIRST_EXAMPLES = 6
SENTENCES: dict[str, dict[Language, str]] = {
    "failed": {"en": "{name} could not answer: {answer}", "es": "{name} no pudo responder: {answer}"},
    "uncertain": {
        "en": "The outcome at {name} is uncertain; check it before you ask again. {answer}",
        "es": "El resultado en {name} es incierto; compruébalo antes de volver a pedirlo. {answer}",
    },
    "no_fit": {"en": "No specialist here covers that.", "es": "Ningún especialista de aquí cubre eso."},
    "example": {"en": 'for example, "{example}"', "es": "por ejemplo, «{example}»"},
    "offer": {"en": "This desk can help with:", "es": "Esta mesa puede ayudar con:"},
}


class Finding(BaseModel, frozen=True):
    """How a delegation ended. Checkpointed as JSON: only add fields."""

    specialist: str
    status: FindingStatus
    answer: str
    evidence: tuple[str, ...] = ()
    """The tool results behind the answer. They check its figures and never reach the supervisor."""
    question: str = ""
    notices: tuple[str, ...] = ()
    """Sentences about writes that a model might leave out. They always reach the caller."""
    error: Failure | None = None
    continuation: str | None = None


@dataclass(frozen=True)
class Ending:
    """How an agent's model ended its work."""

    status: Literal["completed", "needs_input", "declined"]
    text: str


def conclude(intake: Intake, said: Ending, rounds: Sequence[Sequence[Finding]], offered: Sequence[Profile]) -> Verdict:
    """`rounds` holds the findings of each turn of the supervisor."""
    findings = _standing(rounds)
    answers = [finding.answer for finding in findings if finding.status == "completed"]
    troubles = _troubles(findings, intake.language)
    questions = [finding.answer for finding in findings if finding.status == "needs_input"]
    made = [finding for each in rounds for finding in each]
    outcome: Outcome
    if said.status == "completed" and not findings:
        # Nothing stands behind this text, so it is the model's own knowledge. Only a bare question is passed on.
        said = Ending("needs_input", said.text) if _is_one_question(said.text) else Ending("declined", "")
    if said.status == "needs_input":
        outcome, parts = "needs_input", [*answers, *troubles, said.text]
    elif answers:
        outcome = "needs_input" if questions else "answered"
        lost = said.status == "declined" or not said.text or (_has_figures(*answers) and not _has_figures(said.text))
        parts = [said.text, *(answer for answer in answers if lost and answer not in said.text), *troubles]
        parts += questions if "?" not in said.text else []
    elif questions:
        outcome, parts = "needs_input", [*troubles, *questions]
    elif troubles:
        outcome, parts = "partial", troubles
    else:
        reasons = [said.text] if said.status == "declined" else [finding.answer for finding in findings]
        reason = " ".join(reasons) or SENTENCES["no_fit"][intake.language]
        return Verdict(status="completed", outcome="declined", answer=f"{reason}\n\n{_offer(offered, intake.language)}")
    answer = _joined(parts, made)
    return Verdict(
        status="completed",
        outcome="partial" if troubles else outcome,
        answer=answer,
        unverified_figures=_unverified(intake, answer, made),
    )


def salvage(intake: Intake, failure: Failure, findings: Sequence[Finding]) -> Verdict:
    """A request that was stopped keeps the answers that it has, and says what may have been written."""
    uncertain = [finding for finding in findings if finding.status == "uncertain"]
    answers = [finding.answer for finding in findings if finding.status == "completed"]
    answer = _joined([*answers, *_troubles(uncertain, intake.language)], findings)
    cancelled = failure.code == "cancelled"
    return Verdict(
        status="cancelled" if cancelled else "failed",
        answer=answer or None,
        unverified_figures=_unverified(intake, answer, findings),
        error=None if cancelled else failure,
    )


def _standing(rounds: Sequence[Sequence[Finding]]) -> list[Finding]:
    standing: list[Finding] = []
    for findings in rounds:
        standing = [*(old for old in standing if not any(_supersedes(new, old) for new in findings)), *findings]
    return standing


def _supersedes(new: Finding, old: Finding) -> bool:
    """An answer settles its specialist's earlier question or refusal, and a failure of the very same question."""
    if new.status != "completed" or new.specialist != old.specialist:
        return False
    return old.status in ("needs_input", "declined") or (old.status == "failed" and new.question == old.question)


def _troubles(findings: Sequence[Finding], language: Language) -> list[str]:
    return [
        SENTENCES["uncertain" if finding.status == "uncertain" else "failed"][language].format(
            name=finding.specialist, answer=finding.answer
        )
        for finding in findings
        if finding.status in ("failed", "cancelled", "uncertain")
    ]


def _offer(offered: Sequence[Profile], language: Language) -> str:
    return "\n".join([SENTENCES["offer"][language], *(f"- {each.name}: {_about(each, language)}" for each in offered)])


def _about(profile: Profile, language: Language) -> str:
    """A description in another language says less to the reader than an example in their own."""
    if language_of(profile.description, language) != language:
        for example in profile.examples[:FIRST_EXAMPLES]:
            if language_of(example) == language:
                return SENTENCES["example"][language].format(example=example)
    return profile.description


def _unverified(intake: Intake, answer: str, findings: Sequence[Finding]) -> tuple[str, ...]:
    asked = [intake.text, *(turn.text for turn in intake.thread), *(file.name for file in intake.attachments)]
    errors = [finding.error.message for finding in findings if finding.error]
    return tuple(unverified_figures(answer, [*asked, *errors, *(text for each in findings for text in each.evidence)]))


def _joined(parts: Sequence[str], findings: Sequence[Finding]) -> str:
    untold = [note for finding in findings for note in finding.notices if not any(note in part for part in parts)]
    return "\n\n".join(dict.fromkeys(part for part in (*untold, *parts) if part))


def _has_figures(*texts: str) -> bool:
    return any(re.search(r"\d", text) for text in texts)


def _is_one_question(text: str) -> bool:
    return re.fullmatch(r"(?:[^.!?\n]|\.(?=\w)){1,300}\?", text.strip()) is not None
