"""What a server turns out to need, learnt from the 400 that names it. A refused call is not billed."""

import re
from enum import Enum

from intake_desk_service.models.http.failures import ServerError

_REFUSED = r"unsupported|not supported|unknown|unrecognized|unexpected|not permitted|not allowed|extra_forbidden"
_ECHOED = r"reasoning_content|reasoning_details|thinking_blocks|extra_content"


class Quirk(Enum):
    """Each value is the patterns that must all be in the server's error."""

    # `max_tokens` is tried first because servers that know only it ignore the newer name, and then have no limit.
    MAX_COMPLETION_TOKENS = (r"max_tokens", rf"{_REFUSED}|deprecated|instead")
    NO_REASONING = (r"reasoning_effort", r"\btools\b", _REFUSED)
    NO_STREAM_OPTIONS = (r"stream_options|include_usage",)
    NO_STREAM = (r"\bstream(ing)?\b", rf"{_REFUSED}|not support|must be verified|cannot use")
    # These two arise when the history has turns that this model did not write: a thread's, or another model's.
    THOUGHT_SIGNATURE = (r"thought_signature", r"missing")
    REASONING_CONTENT = (r"reasoning_content", r"missing|must be passed")
    NO_ECHO = (rf"{_ECHOED}|(messages|assistant).{{0,60}}\breasoning\b", _REFUSED)
    PLAIN_SCHEMAS = (r"function_?declarations|schema|\$ref|\$defs|additionalProperties|grammar",)


def quirk_in(error: ServerError, known: frozenset[Quirk]) -> Quirk | None:
    # llama.cpp answers 500 to a schema that it cannot turn into a grammar.
    if error.status not in (400, 422) and "schema conversion failed" not in error.body:
        return None
    for quirk in Quirk:
        if quirk not in known and all(re.search(pattern, error.body, re.I) for pattern in quirk.value):
            return quirk
    return None
