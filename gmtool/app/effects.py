"""`effect`: putting a named modifier on someone, and clearing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.naming import comma_names, find, find_supers, split_name, standing
from gmtool.app.table import Table
from gmtool.core.characters import Character
from gmtool.core.effects import SCOPES, Effect
from gmtool.core.errors import GmError
from gmtool.core.names import clean_name, fold, pick
from gmtool.core.numbers import as_number, parse_number
from gmtool.core.phrases import listed, signed
from gmtool.core.superfudge import need_super
from gmtool.store.entries import Entry


@dataclass(frozen=True)
class Affected:
    characters: tuple[Character, ...]


def effect(
    table: Table,
    words: Sequence[str],
    on: str | None = None,
    rounds: int | None = None,
    clear: bool = False,
) -> Affected:
    """`NAME [EFFECT [MODIFIER]]`. A name alone shows the effects, or clears them all."""
    with table.open() as cast:
        who, rest = split_name(cast, words)
        finder = find if rounds is None and on in (None, "all") else find_supers
        groups = [finder(cast, name, fighters_first=True) for name in comma_names(cast, who)]
        keys = [key for found in groups for key in (found.keys if clear else standing(cast, found))]
        has_number = bool(rest) and as_number(rest[-1]) is not None
        label = " ".join(rest[:-1] if has_number else rest)
        names = listed(map(cast.name, keys), most=6)
        if clear:
            present = {e.name for key in keys for e in cast.get(key).effects}
            if not present:
                raise GmError("nothing_to_do", f"There is no effect on {names}.", "See status.")
            gone = {pick(label, sorted(present), f"an effect on {names}")} if label else present
            for key in keys:
                kept = tuple(e for e in cast.get(key).effects if e.name not in gone)
                cast.put(key, replace(cast.get(key), effects=kept))
            summary = f"Cleared {listed(sorted(gone))} from {names}"
        elif rest or on is not None or rounds is not None:
            if not label:
                raise GmError("usage", "An effect needs a name.", "Try: effect shade Blinded -2")
            modifier = parse_number(rest[-1], "A modifier") if has_number else 0
            scope = pick(on or "all", SCOPES, "a kind of roll", "bad_value")
            new = Effect(clean_name(label, "An effect's name"), modifier, scope, rounds)
            for key in keys:
                character = cast.get(key)
                if rounds is not None or scope != "all":
                    need_super(character, "attacks, defenses or rounds here")
                if rounds is not None and not cast.seat(key):
                    table.note(
                        f"{character.name} isn't in a fight: the rounds count from the next."
                    )
                others = tuple(e for e in character.effects if fold(e.name) != fold(new.name))
                cast.put_edited(key, replace(character, effects=(*others, new)))
            summary = f"{new.name} {signed(modifier)} on {names}"
        else:
            return Affected(tuple(map(cast.get, keys)))
        cast.commit(Entry("effect", summary, tuple(keys)))
        return Affected(tuple(map(cast.get, keys)))
