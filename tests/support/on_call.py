"""A specialist that investigates, and can also act with no approval."""

from intake_desk import Risk, Specialist, tool


@tool(risk=Risk.READ)
def investigate(service: str) -> str:
    """Looks at a service."""
    return f"{service} is fine."


@tool(risk=Risk.SOFT_WRITE)
def restart(service: str) -> str:
    """Restarts a service."""
    return f"Restarted {service}."


specialist = Specialist(name="observability", description="Incidents.", tools=[investigate, restart])
