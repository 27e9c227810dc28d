"""Where the game keeps its worlds and characters, on Windows, Linux and macOS."""

import contextlib
import os
import re
import sys
from pathlib import Path

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.files import read_text
from worldgen.saves import paths

_STEAM_APP = "892970"
_ACCOUNT = re.compile(rf"(?i)(userdata[\\/]+)[0-9]+([\\/]+{_STEAM_APP})")
_ON_WINDOWS = "AppData/LocalLow/IronGate/Valheim"
_CHARACTER_FOLDERS = ("characters_local", "characters")
_HOMES = ("", ".var/app/com.valvesoftware.Steam", "snap/steam/common")  # The user's, and Flatpak's and Snap's Steam's.

WORLD_FOLDERS = ("worlds_local", "worlds")
CLOUD_FOLDER = f"Steam/userdata/<account>/{_STEAM_APP}/remote/worlds"


def without_account(text: str) -> str:
    """Return a text with `*` for the folder of each Steam account, since its name is the account's id."""
    return _ACCOUNT.sub(r"\1*\2", text) if _STEAM_APP in text else text


def _with_accounts(path: Path) -> list[Path]:
    """Return the paths that `without_account` turns into one. Any other path stands for itself."""
    if "*" not in path.parts:
        return [path]
    star = path.parts.index("*")
    before, after = Path(*path.parts[:star]), Path(*path.parts[star + 1 :])
    accounts = paths.children(before) if before.name.lower() == "userdata" else []
    return [account / after for account in accounts if paths.exists(account / after)] or [path]


def with_account(path: Path) -> Path:
    """Return the path that `without_account` has made of one, or any other as it is."""
    found, *others = _with_accounts(path)
    if others:
        raise InputError(f"several Steam accounts have {path}; put the folder of yours in place of the *")
    return found


def _at_home(*names: str) -> list[Path]:
    return [Path.home() / home / name for home in _HOMES for name in names]


def _registered_steam() -> list[Path]:
    if sys.platform == "win32":
        import winreg

        with contextlib.suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Valve\Steam") as key:
            return [Path(winreg.QueryValueEx(key, "SteamPath")[0])]
    return []


def _steam_folders() -> list[Path]:
    found = _at_home(".local/share/Steam", ".steam/steam", "Library/Application Support/Steam")
    found += [Path(os.environ[name], "Steam") for name in ("ProgramFiles(x86)", "ProgramFiles") if name in os.environ]
    return found + _registered_steam()


def _libraries(steam: Path) -> list[Path]:
    with contextlib.suppress(InputError):
        listing = read_text(steam / "steamapps" / "libraryfolders.vdf", 1_000_000)
        return [steam, *map(Path, re.findall(r'"path"\s+"([^"]+)"', listing))]
    return [steam]


def _existing(folders: list[Path]) -> list[Path]:
    return list({os.path.realpath(folder): folder for folder in folders if paths.is_folder(folder)}.values())


def _usual_folders(local: str, older: str) -> list[Path]:
    """Return the folders of one kind in the game's order: Steam Cloud's, the local ones, then those of older builds."""
    steams = _steam_folders()
    roots = _at_home(_ON_WINDOWS, ".config/unity3d/IronGate/Valheim", "Library/Application Support/IronGate/Valheim")
    proton = f"steamapps/compatdata/{_STEAM_APP}/pfx/drive_c/users/steamuser/{_ON_WINDOWS}"
    roots += [library / proton for steam in steams for library in _libraries(steam)]
    accounts = [account for steam in steams for account in paths.children(steam / "userdata")]
    in_cloud = [account / _STEAM_APP / "remote" / older for account in accounts]
    return _existing(in_cloud + [root / name for name in (local, older) for root in roots])


def usual_world_folders() -> list[Path]:
    return _usual_folders(*WORLD_FOLDERS)


def save_folders(save_dir: files.PathLike) -> list[Path]:
    """Return the folder or the archive that a user gave. With `*` for a Steam account there can be several."""
    if folders := _existing(list(map(paths.as_stored, _with_accounts(Path(save_dir))))):
        return folders
    raise InputError(f"the save folder {save_dir} does not exist, or is neither a folder nor a .zip or .tar.gz")


def character_folders(world: Path) -> list[Path]:
    """Return the folders with this computer's characters, and those beside the `worlds_local` that holds a world."""
    home = world.absolute().parent
    beside = [home.with_name(name) for name in _CHARACTER_FOLDERS] if home.name in WORLD_FOLDERS else []
    return _existing(beside + _usual_folders(*_CHARACTER_FOLDERS))
