"""How requests about accounts are worded."""

from intake_desk import Slot, Text

ACCOUNT = Slot(names="accounts", ask=Text("Which account do you mean?", es="¿De qué cuenta?"))
AMOUNT = Slot("micros", ask=Text("For what amount?", es="¿Para qué importe?"), required_unless=("documents", "numbers"))
