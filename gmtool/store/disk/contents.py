"""What is at a path in the campaign: bytes, a symbolic link, or nothing."""

import os
from hashlib import blake2b
from pathlib import Path

from gmtool.core.frozen import frozen
from gmtool.store.disk.files import read_file
from gmtool.store.disk.text import plain_bytes


@frozen
class Link:
    """The link itself, which matters only when it is removed or put back."""

    target: str


Content = bytes | Link | None
Change = tuple[Content, Content]
"""A path before and after."""


def content_at(root: Path, path: str, *, as_link: bool = False) -> Content:
    if as_link and (root / path).is_symlink():
        return Link(os.readlink(root / path))  # noqa: PTH115 (a Path would tidy the target)
    return read_file(root / path, path)


def has_link(change: Change) -> bool:
    return any(isinstance(side, Link) for side in change)


def fingerprint(content: Content) -> str:
    """Alike for two texts that differ only in line ends or encoding, which are no edit."""
    if content is None:
        return ""
    if isinstance(content, Link):
        return f"link {content.target}"
    return blake2b(plain_bytes(content), digest_size=12).hexdigest()
