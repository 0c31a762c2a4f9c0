"""The page of the document that an approval is about, drawn for whoever may see the approval.

Any specialist here that has a `show_page` read tool can draw it. It runs as the requester, and nothing is stored.
"""

import base64
from dataclasses import dataclass

from pydantic import BaseModel, Field

from intake_desk import File, Language, Text, ToolError, ToolUnavailable
from intake_desk_service.domain.approval import Approval
from intake_desk_service.domain.refusal import Invalid, NotFound, Unavailable
from intake_desk_service.domain.request import Intake
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.tools.host import Call, DeskHost
from intake_desk_service.store import approvals, requests
from intake_desk_service.store.store import Store

TOOL = "show_page"
NO_DOCUMENT = Text(
    "This approval is about no document that can be shown.",
    es="Esta aprobación no trata de ningún documento que se pueda mostrar.",
)


class PageMark(BaseModel, frozen=True):
    field: str
    value: str
    page: int
    box: tuple[float, float, float, float] = Field(description="Left, top, right and bottom, as fractions of the page.")


class DocumentPage(BaseModel, frozen=True):
    document: str
    page: int
    pages: int
    marks: list[PageMark] = Field(description="Where each value was read, on any of its pages.")
    image: str = Field(description="A JPEG, in base64.")


class _InlineHost(DeskHost):
    """A file's content stands in place of its id."""

    def keep_file(self, file: File) -> str:
        return base64.b64encode(file.content).decode()

    def _inner(self, call: Call) -> DeskHost:
        return _InlineHost(self.components, call)


@dataclass(frozen=True)
class Pages:
    components: Components
    store: Store

    async def draw(self, approval: Approval, page: int | None, language: Language) -> DocumentPage:
        intake = await self.store.read(requests.intake, approval.request_id)
        document = await self._document(approval, intake) if intake else None
        specialist = self._drawer(intake) if intake else None
        if not (intake and document and specialist):
            raise NotFound(NO_DOCUMENT)
        call = Call(intake.principal, language, intake.timezone, approval.id, attachments=intake.attachments)
        try:
            result = await _InlineHost(self.components, call).read(
                specialist, TOOL, {"document": document, "page": page}
            )
        except ToolUnavailable as error:
            raise Unavailable(error.text) from None
        except ToolError as error:
            raise Invalid(error.text) from None
        match result:
            case {"image": {"id": str(image)}, **rest}:
                return DocumentPage.model_validate({**rest, "image": image})
        raise NotFound(NO_DOCUMENT)

    async def _document(self, approval: Approval, intake: Intake) -> str | None:
        """The one that its tool names, or else the only one that came with the request."""
        if approval.document is None:
            fresh = [file.id for file in intake.attachments if not file.carried]
            return fresh[0] if len(fresh) == 1 else None
        # An edit must not open the requester's other files to whoever made it.
        raised = await self.store.read(approvals.of_request, intake.id)
        offered = {*approval.attachments, *(each.document for each in raised if not each.edited_by)}
        return approval.document if approval.document in offered else None

    def _drawer(self, intake: Intake) -> str | None:
        for name, adapter in self.components.adapters.items():
            box = adapter.toolbox if adapter.profile.kind == "python" and intake.principal.scope.allows(name) else None
            if box and TOOL in box.tools and not box.gates(box.tools[TOOL]):
                return name
        return None
