"""Writes files whole or not at all."""

import os
import shutil
import tempfile
from pathlib import Path


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    target = Path(path).resolve()
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        (draft := Path(folder, target.name)).write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
