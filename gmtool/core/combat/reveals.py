"""What a reveal covers: the secrets that a power had then, and none that came later.

A secret is a line of the GM's text, or one item of a part that is seen `once_revealed`.
A revealed power keeps a fingerprint of each that was told, so a secret that is added or
changed afterward matches none, whatever route it comes by.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from hashlib import blake2b
from typing import Any

from gmtool.core.combat.power_parts import PARTS
from gmtool.core.combat.powers import Power

SECRET_FIELDS = (
    "gm_text",
    "gm_downside",
    *(part.key for part in PARTS if part.seen == "once_revealed"),
)


def _fields_in_use(value: object) -> dict[str, Any]:
    """Empty fields are left out, so that a fingerprint outlives an upgrade that adds one."""
    return {name: field for name, field in vars(value).items() if field}


def _fingerprint(field: str, secret: object) -> str:
    text = json.dumps([field, secret], default=_fields_in_use, sort_keys=True)
    return blake2b(text.encode(), digest_size=5).hexdigest()


def _secrets_in(value: Any) -> list[Any]:
    if isinstance(value, str):
        return value.splitlines()
    return list(value.items() if isinstance(value, Mapping) else value)


def _with_only(power: Power, keep: Callable[[str], bool]) -> Power:
    """The power with only the secrets whose fingerprints pass."""
    fields: dict[str, Any] = {}
    for field in SECRET_FIELDS:
        value = getattr(power, field)
        kept = [secret for secret in _secrets_in(value) if keep(_fingerprint(field, secret))]
        fields[field] = "\n".join(kept).strip() if isinstance(value, str) else type(value)(kept)
    return replace(power, **fields)


def _fingerprints(power: Power) -> list[str]:
    return [
        _fingerprint(field, secret)
        for field in SECRET_FIELDS
        for secret in _secrets_in(getattr(power, field))
    ]


def secrets_told(power: Power) -> tuple[str, ...]:
    """The fingerprints of those of its secrets that the players know."""
    if not power.revealed:
        return ()
    fingerprints = dict.fromkeys(_fingerprints(power))
    told = fingerprints if power.told is None else set(power.told)
    return tuple(fingerprint for fingerprint in fingerprints if fingerprint in told)


def secrets_untold(power: Power) -> set[str]:
    return set(_fingerprints(power)).difference(secrets_told(power))


def with_reveal_settled(power: Power) -> Power:
    """The power with `told` filled in, so that nothing added from now on counts as told."""
    if not power.revealed and power.told is None:
        return power
    return replace(power, told=secrets_told(power) if power.revealed else None)


def as_told(power: Power) -> Power:
    """The power without the secrets that the players haven't been told."""
    told = set(secrets_told(power))
    return _with_only(power, lambda fingerprint: fingerprint in told)


def as_untold(power: Power) -> Power:
    """The power without the secrets that the players have been told."""
    told = set(secrets_told(power))
    return _with_only(power, lambda fingerprint: fingerprint not in told)


def wholly_revealed(power: Power) -> bool:
    return power.revealed and not secrets_untold(power)
