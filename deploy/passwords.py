#!/usr/bin/env python3
"""`pqhw-passwords FOLDER` makes the passwords of a compose deployment, and keeps any that exist."""

import os
import secrets
import sys
from pathlib import Path


def write(path: Path, text: str) -> None:
    """Whole or not at all. Readable by all, since each image runs as a user of its own."""
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("w") as file:
        print(text, file=file, flush=True)
        os.fsync(file.fileno())
    partial.chmod(0o644)
    partial.replace(path)


def main(folder: Path) -> None:
    for name in ("database", "redis"):
        if not (folder / name).exists():
            write(folder / name, secrets.token_hex(24))
    write(folder / "redis.conf", f"requirepass {(folder / 'redis').read_text().strip()}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
