"""From a model's settings to the model."""

from intake_desk_service.models.openai_compatible import ModelSettings, OpenAICompatibleModel
from intake_desk_service.models.prices import Prices


def open_model(settings: ModelSettings, prices: Prices) -> OpenAICompatibleModel:
    return OpenAICompatibleModel(settings, prices)
