"""The Windows app under Wine, on a computer whose user has a name outside ASCII."""

import os
import shutil
import subprocess
import zipfile

from releasing.windows_app import conda_environment

USER = "Åsa"
# Microsoft's C library in place of Wine's, in which numpy aborts. The Visual C++ runtime must come with the app.
# No .NET and no HTML viewer.
_OVERRIDES = "ucrtbase=n,b;vcruntime140,vcruntime140_1,msvcp140,concrt140,vcomp140=n;mscoree,mshtml="
_PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}


class Windows:
    """A new Windows 10, with the app unzipped in the user's downloads."""

    def __init__(self, archive, folder):
        self.drive = folder / "prefix" / "drive_c"
        self.home, self.opened = self.drive / "users" / USER, folder / "opened"
        (folder / "home" / "Documents").mkdir(parents=True)
        # Wine hands an address to `xdg-open`, where Windows would start the browser.
        (folder / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >> "{self.opened}"\n')
        (folder / "xdg-open").chmod(0o755)
        self.opened.touch()
        self.environment = {
            **{"PATH": f"{folder}:{os.environ['PATH']}", "HOME": str(folder / "home"), "USER": USER, "LANG": "C.UTF-8"},
            **{"WINEPREFIX": str(folder / "prefix"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": _OVERRIDES},
        }
        for command in ("wineboot -i", "winecfg -v win10", "wineserver -w"):
            subprocess.run(command.split(), env=self.environment, check=True, capture_output=True)
        library = conda_environment(folder / "conda", "--platform", "win-64", "ucrt") / "ucrtbase.dll"
        shutil.copy(library, self.drive / "windows" / "system32")
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(self.home / "Mina spel på ö 世界")
        self.app = self.home / "Mina spel på ö 世界" / "worldgen"
        # Else Wine's own services would start with the first program, and hold its pipes open.
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        for command in ("wineserver -p", "wineboot"):
            subprocess.run(command.split(), env=self.environment, check=True, **quiet)

    def start(self, *arguments, program="worldgen.exe", **environment):
        command = ["wine", self.app / program, *arguments]
        return subprocess.Popen(command, cwd=self.home, env=self.environment | environment, **_PIPES)

    def run(self, *arguments, **options):
        """Return the output of a command that must succeed."""
        process = self.start(*arguments, **options)
        out, err = process.communicate(timeout=300)
        assert process.returncode == 0, err
        return out

    def end_the_app(self):
        """End it without warning, as the task manager does."""
        for name in ("python.exe", "worldgen.exe"):
            subprocess.run(["wine", "taskkill", "/f", "/im", name], env=self.environment, capture_output=True)

    def shut_down(self):
        subprocess.run(["wineserver", "-k"], env=self.environment)
