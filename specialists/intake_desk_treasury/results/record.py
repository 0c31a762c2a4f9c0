"""What every result is made of."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

# SQLite hands times back without their zone.
Instant = Annotated[datetime, AfterValidator(lambda at: at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC))]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)
