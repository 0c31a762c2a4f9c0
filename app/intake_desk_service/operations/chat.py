"""A notice as a Slack or a Teams message, in which nobody's text can mention, link or format."""

import html
import re
import unicodedata

from pydantic import JsonValue

from intake_desk_service.operations.notice import OPEN, SHORTENED, Notice

PARAGRAPH_BYTES = 2800
"""Slack refuses a block of over 3,000 characters, and Teams a message of over 28 KB."""

_BREAK = "\u200b"
# Neither reads markup in the elements used here, but clients link bare addresses and Teams expands {{DATE()}}.
_ACTIVE = re.compile(r"(?<=:)(?=//)|(?<=\w\.)(?=[^\W\d]{2})|(?<=[@<])(?=\S)|(?<=\{)(?=\{)|(?<=\])(?=\()")


def slack_message(notice: Notice) -> JsonValue:
    paragraphs: list[JsonValue] = [
        {"type": "section", "text": {"type": "plain_text", "text": _escaped(text), "emoji": False}}
        for text in _inert_paragraphs(notice)
    ]
    # A link and not a button, which would call back an app that an incoming webhook does not have.
    link = f"<{_escaped(notice.url)}|{OPEN[notice.language]}>"
    return {
        "text": notice.title,
        "unfurl_links": False,
        "unfurl_media": False,
        "blocks": [
            {"type": "header", "text": {"type": "plain_text", "text": notice.title}},
            *paragraphs,
            {"type": "section", "text": {"type": "mrkdwn", "text": link, "verbatim": True}},
        ],
    }


def teams_message(notice: Notice) -> JsonValue:
    """An Adaptive Card, for a Workflows webhook. A `TextBlock` reads Markdown and a `TextRun` does not."""
    paragraphs: list[JsonValue] = [
        {"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": text}]} for text in _inert_paragraphs(notice)
    ]
    card: JsonValue = {
        "type": "AdaptiveCard",
        "version": "1.4",
        "body": [{"type": "TextBlock", "text": notice.title, "weight": "Bolder", "wrap": True}, *paragraphs],
        "actions": [{"type": "Action.OpenUrl", "title": OPEN[notice.language], "url": notice.url}],
    }
    attachment: JsonValue = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    return {"type": "message", "attachments": [attachment]}


def _inert_paragraphs(notice: Notice) -> list[str]:
    paragraphs = []
    for text in notice.paragraphs:
        visible = "".join(filter(_is_visible, text[:PARAGRAPH_BYTES]))
        inert = kept = _ACTIVE.sub(_BREAK, visible)
        while len(_escaped(kept).encode()) > PARAGRAPH_BYTES:
            kept = kept[: len(kept) * 9 // 10]
        is_whole = kept == inert and len(text) <= PARAGRAPH_BYTES
        paragraphs.append(kept if is_whole else kept + SHORTENED[notice.language])
    return [text for text in paragraphs if text.strip()]


def _is_visible(character: str) -> bool:
    """Control and format characters could reorder the figures beside them."""
    return character in "\n\t" or unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)
