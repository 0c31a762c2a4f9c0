"""Any server that speaks OpenAI's chat completions, in whichever dialect."""

from intake_desk_service.models.openai_compatible.model import OpenAICompatibleModel

__all__ = ["OpenAICompatibleModel"]
