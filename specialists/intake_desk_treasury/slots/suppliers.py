"""How requests about suppliers are worded."""

from intake_desk import Slot, Text

_IBAN = r"[A-Za-z]{2}[0-9]{2}(?: ?[A-Za-z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?"
_IBAN_CUES = ("iban", "cuenta", "cuenta bancaria", "numero de cuenta", "account", "bank account", "account number")

SUPPLIER = Slot(names="accounts", ask=Text("Which supplier do you mean?", es="¿Qué proveedor?"))
NAME = Slot(
    "text",
    cues=(
        *("proveedor", "proveedora", "acreedor", "beneficiario", "de alta a", "alta de", "llamado", "llamada"),
        *("se llama", "nombre", "razon social", "registra a", "anade a", "agrega a"),
        *("supplier", "vendor", "payee", "beneficiary", "called", "named", "name"),
        *("add", "onboard", "set up", "register"),
    ),
    ask=Text("What is the supplier's name?", es="¿Cómo se llama el proveedor?"),
    required_unless=("document",),
)
IBAN = Slot("identifier", names="ibans", pattern=_IBAN, cues=_IBAN_CUES)
NEW_IBAN = Slot(
    "identifier",
    names="ibans",
    pattern=_IBAN,
    cues=(*_IBAN_CUES, "a", "al", "por", "es", "to", "is"),
    ask=Text("What is the new IBAN?", es="¿Cuál es el nuevo IBAN?"),
    required_unless=("document",),
)
TAX_ID = Slot(
    "identifier",
    names="tax_ids",
    cues=(
        *("cif", "nif", "nie", "ruc", "rfc", "rut", "nit", "cuit", "siren", "siret", "ein", "tin"),
        *("vat", "vat number", "vat no", "vat id", "tax id", "tax number", "nif iva", "identificacion fiscal"),
    ),
)
