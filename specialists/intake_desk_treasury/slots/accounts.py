"""How requests about accounts are worded."""

from intake_desk import Slot

ACCOUNT = Slot(names="accounts", ask={"en": "Which account do you mean?", "es": "¿De qué cuenta?"})
