"""The agent card, which anyone may read."""

from importlib.metadata import version

from a2a import types
from a2a.server.routes import create_agent_card_routes
from a2a.utils.constants import PROTOCOL_VERSION_1_0, TransportProtocol
from starlette.types import Receive, Scope, Send

from intake_desk_service.api.protocols.report import PURPOSE, TITLE
from intake_desk_service.api.protocols.session import Session
from intake_desk_service.api.public_url import public_url
from intake_desk_service.domain.profile import Profile

VERSION = version("intake-desk")
EXAMPLES_SHOWN = 10
INPUT_MODES = (
    "text/plain",
    "text/csv",
    "application/json",
    "application/xml",
    "application/pdf",
    "image/png",
    "image/jpeg",
    "application/octet-stream",
)


async def serve(scope: Scope, receive: Receive, send: Send) -> None:
    session = Session.of(scope)
    base = public_url(scope, session.desk.settings)
    card = types.AgentCard(
        name=TITLE,
        description=PURPOSE,
        version=VERSION,
        supported_interfaces=[
            types.AgentInterface(
                url=f"{base}/a2a",
                protocol_binding=TransportProtocol.JSONRPC,
                protocol_version=PROTOCOL_VERSION_1_0,
            )
        ],
        capabilities=types.AgentCapabilities(streaming=True, push_notifications=False),
        default_input_modes=INPUT_MODES,
        default_output_modes=["text/plain"],
        skills=map(_skill, session.desk.specialists(session.caller)),
    )
    if not scope["app"].state.identities.open:
        scheme = card.security_schemes["bearer"].http_auth_security_scheme
        scheme.scheme = "Bearer"
        scheme.description = "One of the desk's API keys or, where it has sign-on, a token from its issuer."
        card.security_requirements.add().schemes["bearer"].SetInParent()
    # Its address may come from this call's headers, so no shared cache may hand it to another.
    (route,) = create_agent_card_routes(card, cache_control="private, no-cache")
    await route.handle(scope, receive, send)


def _skill(profile: Profile) -> types.AgentSkill:
    examples = [*profile.examples, *(example for tool in profile.tools for example in tool.examples[:1])]
    return types.AgentSkill(
        id=profile.name,
        name=profile.name,
        description=profile.description,
        tags=[profile.name, f"risk:{profile.risk}"],
        examples=examples[:EXAMPLES_SHOWN],
    )
