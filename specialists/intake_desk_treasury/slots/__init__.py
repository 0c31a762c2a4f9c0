"""What the built-in model learns treasury requests from. The phrases, in `examples/`, are model-labelled."""

from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
