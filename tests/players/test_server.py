"""`gmtool screen` as a program and over HTTP."""

import json
import re
import signal
import sys

import pytest

from gmtool.store.campaign import open_files
from gmtool.web import listening
from gmtool.web.routes import FILES
from tests.gm import Gm
from tests.platforms.camera import scanned
from tests.players.served import MAIN, ON_LOOPBACK, Served, next_table
from tests.terminal import Terminal

pytestmark = pytest.mark.slow

ROUTES = [*FILES, "table.json", "events"]


@pytest.fixture(scope="module")
def still(tmp_path_factory):
    """A campaign that no test changes."""
    gm = Gm(tmp_path_factory.mktemp("still"))
    gm("init --samples")
    return gm


@pytest.fixture(scope="module")
def served(still):
    with Served(still.root) as running:
        yield running


@pytest.fixture(scope="module")
def lan(still):
    with Served(still.root, "--lan") as running:
        yield running


def test_the_address_comes_first(served):
    assert served.first_line == f"http://127.0.0.1:{served.port}/"


def test_the_page_is_sent_what_status_shows(still, served):
    assert served.table() | {"notes": [], "practice": False} == still("status --players")


@pytest.mark.parametrize("path", ROUTES)
def test_every_route_is_read_only_and_checks_the_host(served, path):
    with served.open(path) as response:
        assert response.status == 200
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert response.headers["Cache-Control"] == "no-store"
        assert "Access-Control-Allow-Origin" not in response.headers
    assert served.status(path, "HEAD") == 200
    assert served.status(path, host=f"localhost:{served.port}") == 200
    for method in ("POST", "PUT", "PATCH", "DELETE"):
        assert served.status(path, method) == 405
    for host in ("example.test", f"127.0.0.1.example.test:{served.port}", ""):
        assert served.status(path, host=host) == 400


@pytest.mark.parametrize(
    "path",
    [
        "/gmtool.json",
        "/characters/baron.json",
        "/.gmtool/log.jsonl",
        "/../gmtool.json",
        "/page.css/%2e%2e/%2e%2e/routes.py",
    ],
)
def test_no_other_file_is_served(served, path):
    assert served.status(path) == 404


def test_lan_serves_nothing_without_its_key(lan):
    assert re.fullmatch(r"/[a-z2-7]{26}/", lan.base)
    for path in ROUTES:
        assert lan.status(path) == 200
        assert lan.status(path, host="example.test") == 400
        for wrong in ("/", f"{lan.base[:-2]}/", f"{lan.base[:-1]}x/", "/%C3%A9/"):
            with lan.open(wrong + path) as response:
                text = response.read().decode()
                assert response.status == 404 and "Ask the GM" in text
                assert "Brick" not in text and lan.base not in text


def test_lan_answers_to_the_address_that_it_printed(lan):
    assert lan.status(host=lan.first_line.split("/")[2]) == 200
    with lan.open(lan.base[:-1]) as response:
        assert response.headers["Location"] == lan.url


def test_lan_makes_a_new_key_each_time_and_tells_a_pipe_why_it_has_no_qr_code(still, lan):
    with Served(still.root, "--lan") as other:
        _, out, _ = other.stop()
    assert other.base != lan.base
    assert out.endswith("There is no QR code, since it needs a terminal with color.\n")


def test_lan_prints_a_qr_code_of_its_address(still):
    with Terminal(still.root, "screen --lan --port 0", rows=40, program=ON_LOOPBACK + MAIN) as term:
        term.until(lambda: scanned(term.screen), "a QR code")
        assert scanned(term.screen) == [re.search(r"http://\S+", term.text)[0]]


def test_an_address_that_is_given_comes_first_and_is_answered_to(still):
    with Served(still.root, "--address", "Laptop.test") as served:
        assert re.fullmatch(r"http://laptop\.test:\d+/[a-z2-7]{26}/", served.first_line)
        assert served.status(host=f"laptop.test:{served.port}") == 200


def test_a_port_in_use(gm, served, monkeypatch):
    monkeypatch.setattr(listening, "EVERY_INTERFACE", listening.LOOPBACK)
    error = gm.refused(f"screen --port {served.port}")
    assert f"Port {served.port} is in use" in error["message"] and "--port" in error["hint"]


def test_a_port_out_of_range(gm):
    assert gm.refused("screen --port 70000")["exit"] == 2


def test_a_folder_that_isnt_a_campaign(tmp_path):
    assert Gm(tmp_path / "nothing").refused("screen --port 0")["code"] == "no_campaign"


@pytest.mark.parametrize("missing", ["uvicorn", "segno"])
def test_an_install_that_lacks_a_package(gm, monkeypatch, missing):
    for module in ("gmtool.web.server", "gmtool.render.players.invitation"):
        monkeypatch.delitem(sys.modules, module, raising=False)
    monkeypatch.setitem(sys.modules, missing, None)
    error = gm.refused("screen --port 0")
    assert error["code"] == "missing_extra" and missing in error["message"]
    assert "status --players --watch" in error["hint"]


def test_json_is_one_object_and_the_practice_campaign_is_made():
    with Served(None, "--json") as served:
        assert served.table()["party"]
        assert served.stop() == (0, "", "")
    data = json.loads(served.first_line)["data"]
    assert (data["url"], data["port"], data["lan"]) == (served.url, served.port, False)
    assert "Made a practice campaign" in data["notes"][0]


def test_events_follow_commands_and_edits_but_not_secrets(gm):
    with Served(gm.root) as served, served.open("events") as stream:
        assert next_table(stream)["white"] == 0
        gm("roll shade aim --secret")
        gm("karma white")
        assert next_table(stream)["white"] == 1
        gm("undo")
        assert next_table(stream)["white"] == 0
        sheet = gm.sheet("zip")
        sheet.write_text(sheet.read_text().replace('"Zip"', '"Zap"'))
        served.until(lambda table: table["party"][2]["name"] == "Zap")


def test_a_broken_sheet_doesnt_take_the_page_down(gm):
    with Served(gm.root) as served:
        before = served.table()
        gm.sheet("zip").write_text("{")
        gm("karma black")
        table = served.until(lambda table: table["black"])
        assert table["stale"] and table["party"] == before["party"]
        assert "gmtool check" in served.process.stderr.readline()


def test_ctrl_c_stops_it_with_a_page_open_and_the_campaign_locked(gm):
    with Served(gm.root) as served, served.open("events") as stream, open_files(gm.root):
        next_table(stream)
        gm.sheet("zip").touch()
        assert served.table()["party"]
        code, _, err = served.stop()
        assert (code, err) == (0, "")
        assert b"data: {" not in stream.read()


def test_it_returns_to_its_caller_and_can_run_again(gm):
    twice = "import sys; from gmtool.cli.dispatch import run\n"
    twice += "print('codes', [run(sys.argv[1:]) for _ in range(2)])"
    with Served(gm.root, "--json", program=twice) as served:
        assert served.table()["party"]
        served.process.send_signal(signal.SIGINT)
        served.port = json.loads(served.process.stdout.readline())["data"]["port"]
        assert served.table()["party"]
        assert served.stop() == (0, "codes [0, 0]\n", "")


def test_the_page_carries_the_table_and_no_name_can_break_out_of_it(gm):
    gm(["create", "</script><b>"])
    with Served(gm.root) as served, served.open() as response:
        carried = re.search(r'id="first-table">(.*?)</script>', response.read().decode())[1]
        assert json.loads(carried) == served.table()
