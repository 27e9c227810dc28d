"""Where the game keeps its worlds, on Windows, Linux and macOS."""

import contextlib
import os
import re
import sys
from pathlib import Path

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.text import read_text

_STEAM_APP = "892970"
_ACCOUNT = re.compile(rf"(?i)(userdata[\\/]+)[0-9]+([\\/]+{_STEAM_APP})")
_ON_WINDOWS = "AppData/LocalLow/IronGate/Valheim"
_WORLD_FOLDERS = ("worlds_local", "worlds")
_HOMES = ("", ".var/app/com.valvesoftware.Steam", "snap/steam/common")  # The user's, and Flatpak's and Snap's Steam's.

CLOUD_FOLDER = f"Steam/userdata/<account>/{_STEAM_APP}/remote/worlds"


def children(folder: Path) -> list[Path]:
    """Return what a folder holds, or nothing if it cannot be listed."""
    with contextlib.suppress(OSError, ValueError):
        return sorted(folder.iterdir())
    return []


def child_named(folder: Path, name: str) -> Path | None:
    """Return what a folder holds under a name, in any letter case."""
    return next((path for path in children(folder) if path.name.casefold() == name.casefold()), None)


def without_account(text: str) -> str:
    """Return a text with `*` for the folder of each Steam account, since its name is the account's id."""
    return _ACCOUNT.sub(r"\1*\2", text) if _STEAM_APP in text else text


def with_account(path: Path) -> Path:
    """Return the path that `without_account` has made of one, or any other as it is."""
    before, star, after = str(path).partition(f"userdata{os.sep}*{os.sep}")
    if not star:
        return path
    found = [account / after for account in children(Path(before, "userdata")) if os.path.lexists(account / after)]
    if len(found) > 1:
        raise InputError(f"several Steam accounts have {path}; put the folder of yours in place of the *")
    return found[0] if found else path


def _at_home(*names: str) -> list[Path]:
    return [Path.home() / home / name for home in _HOMES for name in names]


def _steam_folders() -> list[Path]:
    found = _at_home(".local/share/Steam", ".steam/steam", "Library/Application Support/Steam")
    found += [Path(os.environ[name], "Steam") for name in ("ProgramFiles(x86)", "ProgramFiles") if name in os.environ]
    if sys.platform == "win32":
        import winreg

        with contextlib.suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Valve\Steam") as key:
            found.append(Path(winreg.QueryValueEx(key, "SteamPath")[0]))
    return found


def _libraries(steam: Path) -> list[Path]:
    with contextlib.suppress(InputError):
        listing = read_text(steam / "steamapps" / "libraryfolders.vdf", 1_000_000)
        return [steam, *map(Path, re.findall(r'"path"\s+"([^"]+)"', listing))]
    return [steam]


def world_folders(save_dir: files.PathLike | None) -> list[Path]:
    """Return the folders that hold worlds, in the game's order: Steam Cloud, `worlds_local`, then `worlds`."""
    if save_dir is not None:
        if not files.is_folder(save_dir):
            raise InputError(f"the save folder {save_dir} does not exist or is no folder")
        found = [*(Path(save_dir, name) for name in _WORLD_FOLDERS), Path(save_dir)]
    else:
        steams = _steam_folders()
        roots = _at_home(
            _ON_WINDOWS, ".config/unity3d/IronGate/Valheim", "Library/Application Support/IronGate/Valheim"
        )
        proton = f"steamapps/compatdata/{_STEAM_APP}/pfx/drive_c/users/steamuser/{_ON_WINDOWS}"
        roots += [library / proton for s in steams for library in _libraries(s)]
        found = [account / _STEAM_APP / "remote" / "worlds" for s in steams for account in children(s / "userdata")]
        found += [root / name for name in _WORLD_FOLDERS for root in roots]
    return list({os.path.realpath(folder): folder for folder in found if files.is_folder(folder)}.values())
