"""An installed copy, used inside a project that has an `app` and a `specialists` package of its own."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.desk import README_REQUEST, clean_environment
from tests.support.programs import ROOT, program

pytestmark = pytest.mark.timeout(600)

PROJECT = {
    "app/__init__.py": 'NAME = "theirs"\n',
    "specialists/__init__.py": "",
    "specialists/treasury.py": 'raise ImportError("This one is the project\'s own.")\n',
    "specialists/people.py": (ROOT / "docs/examples/people.py").read_text(encoding="utf-8"),
    "leave.py": (ROOT / "docs/examples/leave.py").read_text(encoding="utf-8"),
    "version-1.toml": """
demo = true
specialists.treasury.target = "specialists.treasury:specialist"
specialists.documents.target = "specialists.documents:specialist"
specialists.observability.target = "specialists.observability:specialist"
specialists.people.target = "specialists.people:specialist"
""",
    "test_theirs.py": """
import asyncio

import app


def test_their_packages_and_the_desks_fixtures_work_together(scripted_desk):
    async def ask():
        async with scripted_desk({"specialists": {"people": {"target": "specialists.people:specialist"}}}) as desk:
            return await desk.ask("How much holiday does emp-207 have left?")

    assert (app.NAME, asyncio.run(ask())["outcome"]) == ("theirs", "answered")
""",
}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=500, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Project:
    """Its folder is on the import path, as under `python -m` or an editable install."""

    def __init__(self, directory):
        self.directory = directory
        self.venv = directory / ".venv"
        for name, text in PROJECT.items():
            (directory / name).parent.mkdir(exist_ok=True)
            (directory / name).write_text(text, encoding="utf-8")
        self._uv = program("uv")
        self._locked = directory / "locked.txt"
        self._locked.write_text(run(self._uv, "export", "--frozen", "--no-emit-project", "--no-hashes", cwd=ROOT))
        run(self._uv, "venv", "--python", sys.executable, self.venv)

    def install(self, *arguments):
        run(self._uv, "pip", "install", "--python", self.venv, "--constraint", self._locked, *arguments)
        self._borrow_bytecode()

    def _borrow_bytecode(self):
        """Of the libraries, from the tests' own copies. Python compiles again whatever does not match."""
        ours = Path(sysconfig.get_path("purelib"))
        theirs = Path(sysconfig.get_path("purelib", vars={"base": self.venv}))
        for compiled in ours.rglob("__pycache__"):
            copy = theirs / compiled.relative_to(ours)
            if copy.parent.is_dir() and not copy.exists():
                shutil.copytree(compiled, copy, ignore=shutil.ignore_patterns("*.pyc.*"))

    def run(self, name, *arguments, data):
        env = {**clean_environment(), "DESK_DATA_DIR": str(data), "PYTHONPATH": str(self.directory)}
        return run(self.venv / "bin" / name, *arguments, cwd=self.directory, env=env)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    directory = tmp_path_factory.mktemp("wheel")
    run(program("uv"), "build", "--wheel", "--out-dir", directory, cwd=ROOT)
    return next(directory.glob("*.whl"))


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    directory = tmp_path_factory.mktemp("clone") / "source"
    git = [program("git"), "-C", directory]
    shutil.copytree(ROOT, directory, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Test")
    return f"git+{directory.as_uri()}"


@pytest.fixture(scope="module")
def shared_project(tmp_path_factory):
    """The tests share the dependencies, which are slow to compile."""
    return Project(tmp_path_factory.mktemp("project"))


@pytest.fixture
def project(shared_project, request):
    """Installed from the wheel, or from the source that the test names."""
    source = request.getfixturevalue(getattr(request, "param", "wheel"))
    shared_project.install("--exact", "--reinstall-package", "intake-desk", source)
    return shared_project


def test_the_wheel_installs_only_names_of_its_own(wheel):
    with ZipFile(wheel) as archive:
        names = {Path(name).parts[0] for name in archive.namelist()}

    assert {name for name in names if not name.startswith("intake_desk")} == set()


@pytest.mark.parametrize("project", ["wheel", "git_url"], indirect=True)
def test_an_installed_desk_prints_what_the_readme_shows(project, tmp_path):
    printed = project.run("desk", "ask", README_REQUEST, data=tmp_path)

    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert f'uv run desk ask "{README_REQUEST}"' in readme
    shown = re.search(r"```text\n(.*?)```", readme, re.DOTALL)[1]
    assert set(shown.splitlines()) - set(printed.splitlines()) == set()


def test_the_targets_of_version_1_resolve_beside_the_projects_own_specialists(project, tmp_path, model_cache):
    (tmp_path / "cache").symlink_to(model_cache)
    text = "What is the balance of ops-main? How much holiday does emp-207 have left?"

    printed = project.run("desk", "ask", text, "--config", "version-1.toml", data=tmp_path)

    assert "treasury.get_balance" in printed
    assert "emp-207 has 3 days" in printed


def test_the_projects_own_tests_run_with_the_desks_plugin(project, tmp_path):
    project.install("pytest")

    assert "1 passed" in project.run("pytest", "test_theirs.py", f"--basetemp={tmp_path / 'theirs'}", data=tmp_path)
