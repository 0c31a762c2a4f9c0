"""From a model's settings to the model."""

from intake_desk_service.models.http.model import HttpModel
from intake_desk_service.models.openai_compatible import OpenAICompatibleModel
from intake_desk_service.models.prices import Prices
from intake_desk_service.models.settings import ModelSettings


def open_model(settings: ModelSettings, prices: Prices) -> HttpModel:
    if settings.api == "chat":
        return OpenAICompatibleModel(settings, prices)
    # The providers' SDKs are optional, and take seconds to import.
    from intake_desk_service.models.native.model import NativeModel

    return NativeModel(settings, prices)
