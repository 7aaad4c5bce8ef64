"""Passwords and keys that are made once, and kept in a file that only its owner reads."""

import json
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from pathlib import Path


def kept_secrets(path: Path, names: Sequence[str]) -> dict[str, str]:
    path.touch(mode=0o600)
    kept: dict[str, str] = json.loads(path.read_bytes() or "{}")
    if missing := [name for name in names if name not in kept]:
        kept |= {name: urlsafe_b64encode(secrets.token_bytes(32)).decode() for name in missing}
        path.write_text(json.dumps(kept), encoding="utf-8")
    return kept
