"""The JSON files at a campaign's top level.

A file in `STATE_FILES` is checked, repaired and watched. `CampaignFiles.state` reads it, and
`set_state` changes it.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from gmtool.core.combat.fight import Fight
from gmtool.core.frozen import frozen
from gmtool.core.notebook.counters import Counters
from gmtool.core.notebook.encounters import Encounter
from gmtool.core.settings import Settings
from gmtool.store.documents.counters import COUNTERS_FILE, dump_counters, parse_counters
from gmtool.store.documents.encounters import ENCOUNTERS_FILE, dump_encounters, parse_encounters
from gmtool.store.documents.fight import FIGHT_FILE, dump_fight, parse_fight
from gmtool.store.documents.session import SESSION_FILE, Session, dump_session, parse_session
from gmtool.store.documents.settings import SETTINGS_FILE, dump_settings, parse_settings

T = TypeVar("T")


@frozen
class StateFile(Generic[T]):
    path: str
    parse: Callable[[bytes], T]
    dump: Callable[[Any], bytes]
    absent: T
    """What it holds while there is no such file. Setting it to None deletes the file."""


SETTINGS = StateFile(SETTINGS_FILE, parse_settings, dump_settings, Settings())
SESSION = StateFile(SESSION_FILE, parse_session, dump_session, Session())
FIGHT: StateFile[Fight | None] = StateFile(FIGHT_FILE, parse_fight, dump_fight, None)
COUNTERS: StateFile[Counters] = StateFile(COUNTERS_FILE, parse_counters, dump_counters, ())
ENCOUNTERS: StateFile[tuple[Encounter, ...]] = StateFile(
    ENCOUNTERS_FILE, parse_encounters, dump_encounters, ()
)

STATE_FILES: list[StateFile[Any]] = [
    SETTINGS,
    SESSION,
    FIGHT,
    COUNTERS,
    ENCOUNTERS,
]
