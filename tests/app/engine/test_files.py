import pytest

from intake_desk import ToolError
from intake_desk_service.engine.tools.files import Inbox


@pytest.fixture
def inbox(tmp_path):
    for name in ("inbox/may/a.txt", "inbox/june/a.txt", "inbox/june/Only.txt", "secret.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    (tmp_path / "inbox/link.txt").symlink_to(tmp_path / "secret.txt")
    (tmp_path / "inbox/big.bin").write_bytes(bytes(101))
    return Inbox([tmp_path / "inbox"], max_bytes=100)


def test_a_file_is_found_however_its_path_is_written(inbox, tmp_path):
    written = ("/june/Only.txt", "june/Only.txt", "june\\Only.txt", "only.TXT", str(tmp_path / "inbox/june/Only.txt"))

    assert {inbox.read(reference).id for reference in written} == {"/june/Only.txt"}


def test_no_path_leaves_the_inbox(inbox, tmp_path):
    written = ("../secret.txt", "/may/../../secret.txt", "link.txt", str(tmp_path / "secret.txt"), "x" * 5000, "/")

    assert [inbox.read(reference) for reference in written] == [None] * len(written)
    assert "/link.txt" not in [file.id for file in inbox.listing()]


def test_an_ambiguous_name_and_a_file_over_the_limit_say_so(inbox):
    with pytest.raises(ToolError, match="2 files are named"):
        inbox.read("a.txt")
    with pytest.raises(ToolError, match="limit of 100 bytes"):
        inbox.read("big.bin")
