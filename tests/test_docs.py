"""The examples in the manual run as written."""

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
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
# These need a cluster or a browser, and have tests of their own.
NOT_RUN = ("--scheduler", "worldgen serve")


def blocks(language):
    return [
        pytest.param(block, id=f"{path.name}-{number}")
        for path, text in PAGES.items()
        for number, block in enumerate(re.findall(rf"(?s)```{language}\n(.*?)```", text), 1)
        if language == "python" or commands(block)
    ]


def commands(block):
    found = re.findall(r"(?m)^(worldgen .*)", block)
    return [shlex.split(line, comments=True)[1:] for line in found if not any(word in line for word in NOT_RUN)]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A home folder with the played worlds Midgard and Vikings."""
    home = tmp_path_factory.mktemp("home")
    played = replace(village(), seed="Yggdrasil", locations=fresh_locations(worldgen.World("Yggdrasil")))
    played.write(home / ".config/unity3d/IronGate/Valheim/worlds_local")
    vikings().write(home / ".config/unity3d/IronGate/Valheim/worlds_local", name="Vikings")
    return home


def fenced(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGES[ROOT / page])


@pytest.fixture(autouse=True)
def _at_home_with_the_manuals_files(request, tmp_path, monkeypatch, home):
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ragna.fch").write_bytes(character({7: (explored_cells((0, 0, 900)),) * 2}))
    (tmp_path / "kills.csv").write_text(fenced("docs/spawns.md", "csv")[0])
    own = [page for page in ("README.md", "docs/variants.md") if Path(page).name in request.node.name]
    (tmp_path / "haunted.json").write_text(fenced(own[0] if own else "docs/modders.md", "json")[0])


@pytest.mark.slow
@pytest.mark.parametrize("block", blocks("sh"))
def test_commands(block, cli):
    for arguments in commands(block):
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


def test_commands_need_no_syntax_that_windows_lacks():
    """PowerShell 5 has no `&&` and makes a list of words with commas; the Command Prompt has no single quotes."""
    typed = [line for text in PAGES.values() for line in re.findall(r"(?m)^(?:\$ )?worldgen [^#\n]*", text)]
    typed += [
        line
        for page in ("README.md", "docs/installing.md")
        for b in fenced(page, "powershell")
        for line in b.splitlines()
    ]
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


def test_every_name_that_the_manual_shows_can_be_imported():
    """A function is shown with its arguments at the head of a table's row, and a record by its capital letter."""
    pages = [ROOT / "docs" / f"{name}.md" for name in ("python", "planning", "saves", "buildings", "sharing")]
    tables = "".join(re.split(r"(?m)^## In Python", PAGES[path])[-1] for path in pages)
    members = re.search(r"(?s)\| Member \|.*?\n\n", tables)[0]
    shown = {*re.findall(r"(?m)^\| `(\w+)\(", tables.replace(members, "")), *re.findall(r"`([A-Z][a-z]\w+)`", tables)}
    assert len(shown) > 80
    assert sorted(shown - set(worldgen.__all__)) == ["IntFlag", "ValueError"]
    assert all(getattr(worldgen, name) for name in worldgen.__all__)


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
