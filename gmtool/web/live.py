"""What the server answers from: the players' views as JSON, read again only when a file changes."""

import json
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from threading import Lock
from typing import Any

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Watch, peek
from gmtool.app.phones.seats import Refusal, phone_with
from gmtool.app.phones.view import PublicSeats, Views, views
from gmtool.core.errors import GmError
from gmtool.render.players.seat import public_seats_data, seat_data
from gmtool.store.inbox import Inbox, InboxWatch, is_on_duty, read_inbox


def unreadable() -> Refusal:
    return Refusal("busy", "The GM's computer can't do that just now. Try again, or tell the GM.")


class LiveSeats:
    """Each seat's view. It never takes the campaign's lock, so it can't keep the GM waiting."""

    def __init__(self, root: Path, key: str) -> None:
        self.root = root
        self._inbox, self._inbox_watch = Inbox(key), InboxWatch(root)
        self._watches = Watch(Context(str(root))), InboxWatch(root)
        self._reading = Lock()
        self._asks_checks = False
        self._read: tuple[Views, dict[str, dict[str, Any]]] | None = None
        """The views, and each seat's as JSON values. None while the campaign can't be read."""
        self.public = public_seats_data(PublicSeats())
        """What seats add to the table. It is a new object only when it differs."""
        self.refresh()

    def inbox(self) -> Inbox:
        """As it is on the disk, or else as it last read. The address never loses its key."""
        if self._inbox_watch.changed():
            with suppress(GmError):
                inbox = read_inbox(self.root)
                self._inbox = inbox if inbox.key else self._inbox
        return self._inbox

    def refresh(self) -> None:
        """Read the campaign again if it has changed. Any thread may call this."""
        with self._reading:
            changes = [watch.changed() for watch in self._watches]
            # A terminal that is killed while it asks for a check changes no file.
            was_killed = self._asks_checks and not is_on_duty(self.root, "asking")
            if not (any(changes) or was_killed):
                return
            try:
                now = views(peek(str(self.root)))
                seats = {token: _versioned(seat_data(view)) for token, view in now.seats.items()}
            except Exception:  # A file damaged by hand can raise anything, in secret words.
                self._read, self._asks_checks = None, False
                return
            self._read = now, seats
            self._asks_checks = any(kind == "check" for _, kind in now.public.waiting)
            if (public := public_seats_data(now.public)) != self.public:
                self.public = public

    def seat(self, token: str) -> dict[str, Any]:
        """The view of the phone whose token has that hash, as of the last `refresh`."""
        if (read := self._read) is None:
            raise unreadable()
        now, seats = read
        return seats[phone_with(now.inbox, token).token]


def _versioned(data: dict[str, Any]) -> dict[str, Any]:
    """The version is of what she sees and nothing else, so it tells her nothing more."""
    return {"version": blake2b(json.dumps(data).encode(), digest_size=8).hexdigest(), **data}
