"""The model that needs no server and no download. It learns from the phrases that specialists ship."""

from intake_desk_service.models.builtin.model import BuiltinModel

__all__ = ["BuiltinModel"]
