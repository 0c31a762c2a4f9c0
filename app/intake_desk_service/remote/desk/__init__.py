"""Another intake desk as a specialist."""

from collections.abc import Sequence
from contextlib import AsyncExitStack

from intake_desk import Risk
from intake_desk_service.domain.finding import Finding
from intake_desk_service.domain.profile import Profile, ToolProfile
from intake_desk_service.engine.adapter import Halt, Subtask, Toolbox
from intake_desk_service.remote import consent, link
from intake_desk_service.remote.cancellations import Cancellations
from intake_desk_service.remote.desk.api import SILENCE_SECONDS, DeskApi, RemoteSpecialist
from intake_desk_service.remote.desk.delegation import DeskDelegation
from intake_desk_service.remote.desk.tools import RemoteReadTool
from intake_desk_service.remote.discovery import DESCRIPTION_CHARS, Discovery
from intake_desk_service.remote.faults import Fault, Unreached, Unusable
from intake_desk_service.settings.specialists import DeskSettings
from intake_desk_service.store.store import Store

CHECK_SECONDS = 120


async def open_desk(name: str, entry: DeskSettings, store: Store, stack: AsyncExitStack) -> "RemoteDesk":
    desk = RemoteDesk(name, DeskApi(entry, link.open_client(entry, stack, SILENCE_SECONDS)), store)
    await desk.discovery.watch(stack)
    desk.cancellations.start(stack)
    return desk


class RemoteDesk:
    def __init__(self, name: str, api: DeskApi, store: Store) -> None:
        self.settings = entry = api.entry
        self._name = name
        self._api = api
        self._specialist: str | None = None
        self._features: Sequence[str] = ()
        self.toolbox: Toolbox | None = None
        description = entry.description or f"The {name} desk."
        worst = Profile(name=name, description=description, kind="desk", risk=Risk.DESTRUCTIVE, examples=entry.examples)
        self.discovery = Discovery(worst, entry, store, self._discover)
        self.cancellations = Cancellations(name, store, api.cancel)

    @property
    def profile(self) -> Profile:
        return self.discovery.profile

    async def answer(self, subtask: Subtask) -> Finding:
        delegation = DeskDelegation(subtask, self._api)
        try:
            if not delegation.may_have_arrived:
                await self.discovery.admit()
        except Unreached as fault:
            raise Halt("unavailable", str(fault)) from fault
        # It has a gate of its own, so the delegation itself waits only where the operator asks for that too.
        risk, threshold = min(self.profile.risk, subtask.max_risk), self.settings.approval or "never"
        terms = consent.terms(subtask, risk, threshold, gates_on_request="gated_writes" in self._features)
        if refusal := await consent.refusal(subtask, terms):
            return refusal
        try:
            if await delegation.submit(self._specialist, terms.risk, self._features):
                self.discovery.breaker.worked()
            return await delegation.follow()
        except Fault as fault:
            self.discovery.failed(fault)
            raise Halt("unavailable", str(fault)) from fault

    async def abandon(self, subtask: Subtask) -> Sequence[str]:
        self.discovery.abandoned(subtask)
        return await DeskDelegation(subtask, self._api).withdraw(self.cancellations)

    async def _discover(self) -> Profile:
        entry, roster = self.settings, await self._api.specialists()
        served, self._features = roster.items, roster.features
        chosen = [each for each in served if each.name == (entry.specialist or self._name)]
        if not served or (entry.specialist and not chosen):
            names = ", ".join(each.name for each in served) or "nothing"
            raise Unusable(f'It does not offer "{entry.specialist or self._name}" to this desk. It offers {names}.')
        served = chosen or served
        self._specialist = served[0].name if len(served) == 1 else None
        readers = {
            tool.name: RemoteReadTool(tool.name, each.name, self._api, roster.features)
            for each in served
            for tool in each.tools
            if tool.risk is Risk.READ
        }
        self.toolbox = Toolbox(readers, entry.approval or "never", entry.timeout or CHECK_SECONDS)
        by_risk = sorted((tool for each in served for tool in each.tools), key=lambda tool: tool.risk)
        riskiest = {tool.name: ToolProfile(**dict(tool, slots={})) for tool in by_risk}
        return Profile(
            name=self._name,
            description=entry.description or _described(served)[:DESCRIPTION_CHARS],
            about=served[0].about if len(served) == 1 and not entry.description else None,
            kind="desk",
            risk=max(entry.risk, *(each.risk for each in served), *(tool.risk for tool in by_risk)),
            tools=tuple(riskiest[name] for name in dict.fromkeys(tool.name for each in served for tool in each.tools)),
            examples=tuple(dict.fromkeys([*entry.examples, *(text for each in served for text in each.examples)])),
        )


def _described(served: Sequence[RemoteSpecialist]) -> str:
    if len(served) == 1:
        return served[0].description
    # Two desks that list each other would otherwise quote each other at every refresh.
    return " ".join(f"{each.name}." if each.kind == "desk" else f"{each.name}: {each.description}" for each in served)
