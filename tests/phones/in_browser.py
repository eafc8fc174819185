"""A player's phone in a real browser, on a Wi-Fi that a test can cut."""

import re
import socket
from contextlib import ExitStack, contextmanager, suppress
from threading import Lock, Thread
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.players.served import MAIN, ON_LOOPBACK
from tests.terminal import PATIENCE, Terminal

PHONE, TV = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}
# A browser's own word that it was refused, or has lost the server, is no fault of the page.
_NO_FAULT = re.compile("Failed to load resource|can’t establish a conn|was interrupted")

expect.set_options(timeout=PATIENCE * 1000)


class WiFi:
    """Relays one phone's connections to the server, all on loopback."""

    def __init__(self, url):
        address = urlsplit(url)
        self._server = ("127.0.0.1", address.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}{address.path}"
        self._lock, self._open, self._is_up = Lock(), [], True
        Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                self._connect(self._listener.accept()[0])

    def _connect(self, phone):
        with self._lock, suppress(ConnectionError):
            if self._is_up:
                server = socket.create_connection(self._server)
                self._open += [phone, server]
                for ends in ((phone, server), (server, phone)):
                    Thread(target=self._relay, args=ends, daemon=True).start()
                return
        phone.close()

    @staticmethod
    def _relay(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def cut(self):
        with self._lock:
            self._is_up = False
            while self._open:
                with self._open.pop() as end, suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self._is_up = True

    def close(self):
        self.cut()
        with self._listener, suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)


class BrowserPhone:
    """What a player sees and taps, by the words on her screen."""

    def __init__(self, page, wifi):
        self.page, self.wifi = page, wifi
        self.seat = page.locator("#seat")
        self.question = page.locator(".question.open").first
        self.refusal = page.get_by_role("alert")

    def button(self, label, group=None):
        """A label can leave out the small print under it."""
        within = self.seat.get_by_role("group", name=group, exact=True) if group else self.seat
        named = re.compile("^" + re.sub(r"[^\w ]", r"\\\g<0>", label) + "( |$)")
        return within.get_by_role("button", name=named).first

    def tap(self, label, group=None):
        self.button(label, group).click()

    def chosen(self, group):
        return self.seat.get_by_role("group", name=group, exact=True).locator("[aria-pressed=true]")

    def see(self, words):
        expect(self.seat).to_contain_text(words)

    def asked(self, heading):
        expect(self.question.locator("h3")).to_contain_text(heading)

    def sit(self, name):
        self.tap(f"Play as {name}")
        expect(self.seat.locator(".tabs")).to_contain_text(name)

    def send_plan(self):
        self.tap("Send plan")
        self.see("Your plan has arrived")

    def tap_dice(self, total, heads=None):
        self.tap(total, "Your dice show")
        if heads is not None:
            self.tap(heads, "Heads")


@contextmanager
def playing_with_phones(root):
    """Yields the GM's terminal, at the prompt of `play --phones`, and the page's address."""
    line = "play --phones --port 0 --seed 3"
    with Terminal(root, line, program=ON_LOOPBACK + MAIN) as terminal:
        terminal.prompt("gm>")
        yield terminal, "http://127.0.0.1" + re.search(r":\d+/\w{26}/", terminal.text)[0]


@contextmanager
def phones_at(browser, url):
    """Gives a function that opens the page on one more device.

    It fails on any script error, broken policy or outside request.
    """
    faults = []

    def on_error(text):
        if not _NO_FAULT.search(text):
            faults.append(text)

    with ExitStack() as stack:

        def open_phone(size=PHONE, **options):
            wifi = WiFi(url)
            stack.callback(wifi.close)
            page = stack.enter_context(browser.new_context(viewport=size, **options)).new_page()
            page.set_default_timeout(PATIENCE * 1000)
            page.on("pageerror", lambda error: on_error(error.message))
            page.on("console", lambda said: said.type == "error" and on_error(said.text))
            page.on("request", lambda sent: sent.url.startswith(wifi.url) or on_error(sent.url))
            page.goto(wifi.url)
            return BrowserPhone(page, wifi)

        yield open_phone
    assert faults == []
