"""The examples in the manual run as written."""

import inspect
import os
import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from manual_world import vikings
from save_writer import character, explored_cells, fresh_locations, village

import worldgen

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]
}
SCHEDULER = "tcp://HOST:8786"
# How the lines begin that are not worldgen's. `.ci/run` installs, builds and tests, and a fixture starts the cluster.
OTHER_PROGRAMS = ("python3 -m venv", "py -m venv", r".\.venv\Scripts\pip", "python tools/", "WORLDGEN_DIST=", "dask ")


def fenced(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGES[ROOT / page])


def blocks(*languages):
    return [
        pytest.param(block, id=f"{path.name}-{language}-{number}")
        for path in PAGES
        for language in languages
        for number, block in enumerate(fenced(path, language), 1)
        if language == "python" or commands(block)
    ]


def commands(block):
    found = re.findall(r"(?m)(?:^|\.venv/bin/|\\Scripts\\)worldgen (.*)", block)
    return [shlex.split(line, comments=True) for line in found]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A home folder with the played worlds Midgard and Vikings."""
    home = tmp_path_factory.mktemp("home")
    played = replace(village(), seed="Yggdrasil", locations=fresh_locations(worldgen.World("Yggdrasil")))
    played.write(home / ".config/unity3d/IronGate/Valheim/worlds_local")
    vikings().write(home / ".config/unity3d/IronGate/Valheim/worlds_local", name="Vikings")
    return home


@pytest.fixture(autouse=True)
def _at_home_with_the_manuals_files(tmp_path, monkeypatch, home):
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ragna.fch").write_bytes(character({7: (explored_cells((0, 0, 900)),) * 2}))
    (tmp_path / "kills.csv").write_text(fenced("docs/spawns.md", "csv")[0])
    (tmp_path / "haunted.json").write_text(fenced("README.md", "json")[0])


@pytest.fixture
def cluster_address():
    distributed = pytest.importorskip("distributed")
    options = {"processes": False, "protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        yield cluster.scheduler_address


def serve_one_visit(_listener, served, save_dir):
    """Stand in for the server, which would never end."""
    from starlette.testclient import TestClient

    from worldgen.web.app import create_app
    from worldgen.web.search_process import SearchProcess

    web = TestClient(create_app(served, SearchProcess(), save_dir), base_url="http://127.0.0.1")
    assert web.get("/").status_code == 200
    answer = web.get("/api/variants", params={"seed": served.seed.text, "locations": 0}).json()
    assert answer["changed_variant_table"] == any(it["variant"] == "Haunted Meadows" for it in answer["placements"])


@pytest.mark.slow
@pytest.mark.parametrize("block", blocks("sh", "powershell"))
def test_commands(block, cli, request, monkeypatch):
    monkeypatch.setattr("worldgen.web.server.serve", serve_one_visit)
    for arguments in commands(block):
        if SCHEDULER in arguments:
            arguments[arguments.index(SCHEDULER)] = request.getfixturevalue("cluster_address")
        if arguments[0] == "serve":
            arguments.extend(["--port", "0", "--no-browser"])
        outcome = cli(*arguments)
        assert (outcome.status, bool(outcome.out)) == (0, True), (arguments, outcome.err)


@pytest.mark.slow
@pytest.mark.parametrize("page", ["admins", "players", "builders", "modders"])
def test_a_walkthrough_takes_four_commands_at_most_and_shows_what_they_say(page, cli):
    steps = [block.splitlines() for block in fenced(f"docs/{page}.md", "console")]
    assert 2 <= len(steps) <= 4
    for typed, *shown in steps:
        outcome = cli(*shlex.split(typed.removeprefix("$ worldgen ")))
        pattern = "".join("(.*\n)+" if line == "..." else f"{re.escape(line)}\n" for line in shown)
        pattern = re.sub(r"\d\\\.\d\\ MB", r"[\\d.]+ MB", pattern)  # That depends on Pillow's encoder.
        assert (outcome.status, bool(re.fullmatch(pattern, outcome.out.replace(os.sep, "/")))) == (0, True), outcome.out


def test_no_example_is_left_out():
    """A `text` block is no example. The `py` block is run by `questions/test_adding_a_question.py`."""

    def holders(language):
        return [path.stem for path in PAGES for _ in fenced(path, language)]

    assert (holders("json"), holders("csv"), holders("py")) == (["README"], ["spawns"], ["architecture"])
    assert set(holders("console")) == {"admins", "players", "builders", "modders"}
    languages = {language for text in PAGES.values() for language in re.findall(r"(?s)```(\w*)\n.*?```", text)}
    assert languages == {"sh", "powershell", "console", "python", "py", "json", "csv", "text"}
    typed = "".join(block for path in PAGES for block in fenced(path, "(?:sh|powershell)")).splitlines()
    assert [line for line in typed if not (commands(line) or line.startswith(OTHER_PROGRAMS))] == []


def test_ci_runs_the_readmes_test_command():
    assert fenced("README.md", "sh")[-1].strip() in (ROOT / ".ci/run").read_text(encoding="utf-8")


def test_commands_need_no_syntax_that_windows_lacks():
    """PowerShell 5 has no `&&` and makes a list of words with commas; the Command Prompt has no single quotes."""
    examples = "".join(block for path in PAGES for block in fenced(path, "(?:sh|console)"))
    typed = re.findall(r"(?m)^(?:\$ )?worldgen [^#\n]*", examples)
    typed += [line for path in PAGES for block in fenced(path, "powershell") for line in block.splitlines()]
    assert len(typed) > 50
    assert [line for line in typed if re.search(r"[,'&|;\\]", re.sub(r'"[^"]*"|\.\\\S+', "", line))] == []


@pytest.mark.slow
@pytest.mark.parametrize("block", blocks("python"))
def test_python(block, tmp_path, capsys):
    given = set(tmp_path.iterdir())
    exec(block, {})
    printed = capsys.readouterr().out
    assert printed or set(tmp_path.iterdir()) > given
    assert all(promise in printed for promise in re.findall(r"print\(.*\)  # (.*)", block))


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r'(?:\]\(|src=")([\w./-]*)#?([\w-]*)[)"]', text):
            linked = (path.parent / (target or path.name)).resolve()
            assert linked.exists(), (path.name, target)
            headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(linked, ""))
            assert not anchor or anchor in (re.sub(r"[^\w ]", "", h).lower().replace(" ", "-") for h in headings), (
                anchor
            )


def test_the_python_page_shows_every_public_name_with_its_real_parameters():
    """A function is shown with its arguments, and a record by its capital letter."""
    page = re.sub(r"(?s)```.*?```", "", PAGES[ROOT / "docs/python.md"])
    calls = re.findall(r"`(\w+)\((.*?)\)`", re.sub(r"(?s)\| Member \|.*?\n\n", "", page))
    shown = {*(name for name, _ in calls), *re.findall(r"`([A-Z]\w+)`", page)}
    methods = {"advice_on", "at", "explain", "holds", "open_world", "spread", "timeline", "with_pieces"}
    assert shown - methods - {"IntFlag", "ValueError"} == set(worldgen.__all__) - {"__version__"}
    assert all(getattr(worldgen, name) for name in worldgen.__all__)
    for name, parameters in calls:
        if name not in methods:
            real = inspect.signature(getattr(worldgen, name)).parameters
            assert "options" in real or set(re.findall(r"(?:^|, )\*?(\w+)", parameters)) <= set(real), name


def test_every_command_is_documented_and_completes(cli, monkeypatch, capsys):
    documented = re.findall(r"(?m)^## ([a-z]+)$", PAGES[ROOT / "docs/reference.md"])
    assert len(documented) == 29
    assert all(cli(name, "--help").out.startswith(f"Usage: worldgen {name} ") for name in documented)
    assert "_WORLDGEN_COMPLETE=zsh_complete" in cli("completion", "zsh").out
    for name, value in (("_WORLDGEN_COMPLETE", "bash_complete"), ("COMP_WORDS", "worldgen st"), ("COMP_CWORD", "1")):
        monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit):
        cli()
    assert capsys.readouterr().out.split() == ["plain,stars", "plain,stability"]
