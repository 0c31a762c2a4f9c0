"""What checking a payment or a supplier finds, in words."""

import re
from dataclasses import dataclass, field

from intake_desk import Remark, Text, ToolContext, ToolError
from intake_desk_treasury.money import in_words, mentions_micros
from intake_desk_treasury.wording.findings import CHECKS, WARNINGS
from intake_desk_treasury.wording.parts import in_each_language
from intake_desk_treasury.wording.refusals import REFUSALS


class Refusal(ToolError):
    """The invoice must not be paid, as opposed to a request that could not be followed."""


def refusal(code: str, **values: object) -> Refusal:
    return Refusal(filled(REFUSALS[code], **values))


def filled(template: Text, **values: object) -> Text:
    def in_language(language: str) -> str:
        words = {name: value[language] if isinstance(value, Text) else value for name, value in values.items()}
        # A sentence may end with a name such as "Acme S.A.".
        return re.sub(r"(?<!\.)\.\.(?!\.)", ".", template[language].format_map(words))

    return in_each_language(in_language)


@dataclass
class Findings:
    """A message's key is its code, or "code:variant" where one code has several wordings."""

    context: ToolContext
    warnings: list[Remark] = field(default_factory=list)
    checks: list[Remark] = field(default_factory=list)

    def warn(self, key: str, **values: object) -> None:
        self._add(self.warnings, key, filled(WARNINGS[key], **values))

    def passed(self, key: str, **values: object) -> None:
        self._add(self.checks, key, filled(CHECKS[key], **values))

    def money(self, amount_micros: int, currency: str | None) -> Text:
        micros = mentions_micros(self.context.text)
        return in_each_language(lambda language: in_words(amount_micros, currency, language, micros=micros))

    def _add(self, remarks: list[Remark], key: str, message: Text) -> None:
        remark = Remark(key.partition(":")[0], message[self.context.language])
        if remark not in remarks:
            remarks.append(remark)
