"""Every setting, and how a file and the environment become them."""

from intake_desk_service.settings.load import load_settings
from intake_desk_service.settings.schema import Settings, SettingsError

__all__ = ["Settings", "SettingsError", "load_settings"]
