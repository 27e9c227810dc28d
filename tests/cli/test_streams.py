"""The program as a shell runs it: with streams that are closed or full, and for Tab completion."""

import os
import shlex
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX shell and /dev/full")


def shell(line, **environment):
    command = f"{shlex.quote(sys.executable)} -m worldgen {line}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, env=os.environ | environment)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("line", ["variants >&-", "variants --json >&- 2>&-", "--help >&-", "variants | true"])
def test_without_stdout(line):
    assert shell(line) == (0, "", "")


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_without_stderr(redirection):
    status, out, warning = shell("seed 'a b'")
    assert warning.startswith("warning")
    assert shell(f"seed 'a b' {redirection}") == (status, out, "")
    assert shell(f"mapp {redirection}") == (2, "", "")


def test_a_full_disk_behind_stdout():
    assert shell("variants >/dev/full") == (2, "", "error: no space left on device\n")


@pytest.mark.parametrize("words", ["mapp --se", "map --size big --nonsense x"])
def test_completing_a_mistyped_line_is_silent(words):
    asked = {"_WORLDGEN_COMPLETE": "bash_complete", "COMP_WORDS": f"worldgen {words}"}
    status, out, err = shell("", **asked, COMP_CWORD=str(len(words.split())))
    assert (status, out.strip(), err) == (0, "", "")
