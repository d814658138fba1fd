"""The data folder, and the secret key that is generated into it."""

import os
import re
import secrets
import tempfile
from pathlib import Path

from webapp.settings import BadSetting

KEY_FILE = "secret_key"
_KEY_BYTES = 32


def prepare_folder(folder: Path) -> None:
    """Make the folder for its owner alone, and prove that it can be written."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = f"The data folder {folder} cannot be written: {error.strerror}."
        raise BadSetting("DATA_DIR", reason) from None


def stored_key(folder: Path) -> str:
    """Give the folder's secret key, which is generated the first time."""
    path = folder / KEY_FILE
    try:
        if not path.exists():
            _generate(path)
        key = path.read_bytes().decode("utf-8-sig", "replace").strip()
    except OSError as error:
        raise BadSetting("DATA_DIR", f"The key {path} cannot be used: {error.strerror}.") from None
    if not re.fullmatch("[0-9a-f]{2}" * _KEY_BYTES, key):
        raise BadSetting(
            "DATA_DIR",
            f"The key {path} is damaged. Restore it, or delete it and every player starts afresh.",
        )
    return key


def _generate(path: Path) -> None:
    handle, name = tempfile.mkstemp(dir=path.parent)  # readable by its owner only
    draft = Path(name)
    try:
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_hex(_KEY_BYTES) + "\n")
            file.flush()
            os.fsync(handle)
        try:
            # A link appears whole and never replaces a file, so servers that start together agree.
            path.hardlink_to(draft)
        except (OSError, NotImplementedError):
            if not path.exists():
                draft.replace(path)  # some file systems have no links
    finally:
        draft.unlink(missing_ok=True)
