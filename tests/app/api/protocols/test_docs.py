import ast
import re

import pytest

from tests.support.programs import ROOT

EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/protocols.md").read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("number", [0, 1, 2], ids=["openai", "mcp", "a2a"])
async def test_the_manuals_example_prints_the_balance(demo_desk, capsys, number):
    source = EXAMPLES[number].replace("http://127.0.0.1:8000", demo_desk.url)

    await eval(compile(source, "protocols.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), {})

    assert "4,812,400" in capsys.readouterr().out
