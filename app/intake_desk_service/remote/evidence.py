"""Which of a remote's figures count as verified."""

import re
from collections.abc import Iterable


def vouched_for(answer: str, unverified: Iterable[str]) -> str:
    """The answer without the figures that the remote itself could not verify, so that they stay unverified here."""
    for figure in sorted(filter(None, unverified), key=len, reverse=True):
        answer = re.sub(rf"(?<!\d)(?<!\d[.,]){re.escape(figure)}(?![.,]?\d)", " ", answer)
    return answer
