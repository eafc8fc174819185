"""The keys that the wizard takes, and a terminal that has it open."""

from contextlib import contextmanager

from tests.terminal import Terminal

ENTER, TAB, BACK_TAB, ESCAPE = "\r", "\t", "\x1b[Z", "\x1b"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PAGE_UP, PAGE_DOWN = "\x1b[5~", "\x1b[6~"
CANCEL, END, CLEAR, REMOVE = "\x03", "\x04", "\x15", "\x18"
PREVIEW, REROLL, USUAL = "\x13", "\x12", "\x14"


@contextmanager
def wizard(gm, line="create", **terminal):
    with Terminal(gm.root, line, **terminal) as screen:
        screen.see("Ctrl-C cancel")
        yield screen


def answers(*texts):
    return "".join(text + ENTER for text in texts)


def see_row(screen, *parts):
    """Wait for one line that holds all the parts."""

    def found():
        return any(all(part in line for part in parts) for line in screen.text.split("\n"))

    screen.until(found, " ... ".join(parts))


def save(screen):
    screen.keys(PREVIEW + ENTER)
    assert screen.finish() == 0, screen.text
