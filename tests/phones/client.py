"""A player's phone, as HTTP on loopback, and a server with seats in the test's own process."""

import http.client
import json
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.app.phones.seats import start_seating
from gmtool.app.players.table import PublicTableReader
from gmtool.web.listening import listen
from gmtool.web.server import serving
from tests.players.served import eventually
from tests.terminal import PATIENCE


@contextmanager
def serving_seats(root):
    """Yields the page's address."""
    context = Context(str(root))
    with open_campaign(context) as campaign:
        key = start_seating(campaign)
    listener, page = listen(0, lan=False, key=key)
    with listener, serving(listener, page, PublicTableReader(context)):
        yield page.urls[0]


@dataclass
class Reply:
    status: int
    text: str

    @property
    def data(self):
        return json.loads(self.text)

    @property
    def refusal(self):
        return self.status, self.data["error"]["code"]

    @property
    def message(self):
        return self.data["error"]["message"]


class Phone:
    """`Phone(url, "Zip")` takes that seat. Only the port and the path of `url` are used."""

    def __init__(self, url, *names):
        self.url, self.token = url, None
        self.heard = []
        """The text of every reply."""
        for name in names:
            reply = self.sit(name)
            assert reply.status == 200, reply.text

    def request(self, method, path, body=None, **headers):
        address = urlsplit(self.url)
        connection = http.client.HTTPConnection("127.0.0.1", address.port, timeout=PATIENCE)
        usual = {"Content-Type": "application/json"}
        if self.token:
            usual["Authorization"] = f"Bearer {self.token}"
        given = {name.replace("_", "-"): value for name, value in headers.items()}
        try:
            connection.request(method, address.path + path, body, usual | given)
            response = connection.getresponse()
            reply = Reply(response.status, response.read().decode())
        finally:
            connection.close()
        self.heard.append(reply.text)
        return reply

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, data):
        """A test is quicker than any thumb, so it waits whenever it is told that it is too fast."""
        return eventually(
            lambda: self.request("POST", path, json.dumps(data)), lambda reply: reply.status != 429
        )

    def sit(self, name, **more):
        reply = self.post("seats", {"name": name, **more})
        if reply.status in (200, 202):
            self.token = reply.data["token"]
        return reply

    def seat(self):
        reply = self.get("seat.json")
        assert reply.status == 200, reply.text
        return reply.data

    def table(self):
        return self.get("table.json").data

    def questions(self, kind=None, name=None):
        return [
            question
            for question in self.seat()["questions"]
            if kind in (None, question["kind"]) and name in (None, question["name"])
        ]

    def question(self, kind=None, name=None):
        """Waits until there is one."""
        return eventually(lambda: self.questions(kind, name))[0]

    def answer(self, question, **body):
        return self.post(f"answers/{question['id']}", body)

    def plan(self, name=None, **plan):
        reply = self.answer(self.question("plan", name), **plan)
        assert reply.status == 200, reply.text

    def roll(self, kind, dice, name=None, **more):
        reply = self.answer(self.question(kind, name), dice=dice, **more)
        assert reply.status == 200, reply.text

    def offer(self, name, **more):
        return self.post("karma", {"for": name, **more})
