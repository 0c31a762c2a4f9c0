"""The documents specialist's tools. All of them only read."""

from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
