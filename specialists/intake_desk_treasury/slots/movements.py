"""How requests about movements are worded."""

from intake_desk import Slot

SINCE = Slot("since")
UNTIL = Slot("until")
