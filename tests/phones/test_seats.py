"""Taking, keeping and losing a seat, and what every route refuses."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from gmtool.store.inbox import is_served
from tests.phones.client import Phone, serving_seats
from tests.phones.paused import everything, opened
from tests.players.served import Served

POSTS = ("seats", "leave", "answers/0", "karma")


def test_without_seats_every_route_is_get_and_nothing_is_written(gm):
    before = everything(gm)
    with Served(gm.root) as served:
        assert [served.status(path, "POST") for path in POSTS] == [404] * 4
        assert served.status("seat.json") == 404
        assert not {"seats", "ready", "waiting", "tactics"} & set(served.table())
    status = gm("status")
    assert (status["plans"], status["offers"], gm("seats")["seats"]) == ([], [], [])
    assert everything(gm) == before


def test_a_phone_holds_several_pcs_and_leaves_one(gm, url):
    phone = Phone(url, "zip")
    token = phone.token
    assert phone.sit("Brick").data == {"token": token, "characters": ["Zip", "Brick"]}
    assert phone.sit("Brick").data["characters"] == ["Zip", "Brick"]
    assert gm("seats")["phones"] == [["Zip", "Brick"]]
    assert phone.post("leave", {"name": "Zip"}).data == {"characters": ["Brick"]}
    assert phone.seat()["characters"] == phone.table()["seats"] == ["Brick"]
    assert phone.post("leave", {"name": "Zip"}).refusal == (404, "no_such_pc")
    phone.post("leave", {"name": "Brick"})
    assert phone.get("seat.json").refusal == (401, "no_seat")


def test_a_token_is_128_bits_and_kept_only_as_a_hash_out_of_git(gm, zip_):
    assert len(zip_.token) == 22
    assert not any(zip_.token.encode() in data for data in everything(gm).values())
    ignored = (gm.root / ".gmtool/.gitignore").read_text().split("\n")
    assert "*" in ignored and "!phones.json" not in ignored


def test_only_a_pc_on_the_page_has_a_seat(gm, url):
    gm("edit mira --inactive")
    gm("fight start baron")
    gm("fight add brick --hidden")
    before = everything(gm)
    replies = [Phone(url).sit(name) for name in ("Baron", "Mira", "Brick", "Nobody", "Zi", "")]
    assert {(reply.status, reply.text) for reply in replies} == {(404, replies[0].text)}
    assert everything(gm) == before


@pytest.mark.parametrize("verdict", ["allow", "deny"])
def test_asking_for_a_taken_seat_is_an_offer(gm, url, zip_, verdict):
    newcomer = Phone(url)
    assert newcomer.sit("Zip").refusal == (409, "taken")
    assert newcomer.sit("Zip", ask=True).status == newcomer.sit("Zip", ask=True).status == 202
    assert newcomer.get("seat.json").refusal == (401, "waiting")
    assert [offer["for"] for offer in gm("status")["offers"]] == ["Zip"]
    assert "Another phone asks to play Zip" in gm.text("status")
    gm(["seats", verdict])
    holder, other = (newcomer, zip_) if verdict == "allow" else (zip_, newcomer)
    assert holder.seat()["characters"] == ["Zip"]
    assert other.get("seat.json").refusal == (401, "no_seat")
    assert gm.refused("seats allow")["code"] == "nothing_to_do"


def test_requests_for_one_seat_do_not_pile_up(gm, url, zip_):
    first, second = Phone(url), Phone(url)
    first.sit("Zip", ask=True)
    second.sit("Zip", ask=True)
    assert len(gm("status")["offers"]) == 1
    assert first.get("seat.json").refusal == (401, "no_seat")


def test_the_gm_frees_a_seat(gm, url, zip_, brick):
    assert gm("seats free zip")["freed"] == ["Zip"]
    for path in POSTS:
        assert zip_.post(path, {"name": "Zip"}).refusal == (401, "no_seat")
    assert gm.refused("seats free zip")["code"] == "nothing_to_do"
    assert Phone(url, "Zip").table()["seats"] == ["Brick", "Zip"]


def test_reset_frees_all_and_changes_the_address_of_a_running_server(gm, url, zip_):
    assert gm("seats")["url"] == url
    new = gm("seats reset")["url"]
    assert new != url and zip_.get("table.json").status == 404
    zip_.url = new
    assert zip_.get("seat.json").refusal == (401, "no_seat")
    assert Phone(new, "Zip").seat()["characters"] == ["Zip"]


def test_seats_and_the_address_outlast_a_restart(gm):
    with serving_seats(gm.root) as first:
        phone = Phone(first, "Zip")
        assert is_served(gm.root)
    assert not is_served(gm.root) and gm("seats")["url"] is None
    with serving_seats(gm.root) as phone.url:
        assert phone.url.split("/")[3] == first.split("/")[3]
        assert phone.seat()["characters"] == ["Zip"]


def test_a_second_server_for_the_same_seats_is_refused(gm, url):
    assert gm.refused("screen --seats --port 0")["code"] == "busy"
    assert gm("seats")["url"] == url


def test_a_seat_follows_a_renaming_and_its_undoing(gm, zip_):
    gm("edit zip --rename Flash")
    assert zip_.seat()["characters"] == ["Flash"]
    zip_.sit("Brick")
    gm("undo")
    assert zip_.seat()["characters"] == ["Zip", "Brick"]


def test_a_stranger_is_refused_without_the_lock(gm, url, zip_):
    stranger = Phone(url)
    with opened(gm):
        for stranger.token in (None, "guess"):
            assert stranger.get("seat.json").refusal == (401, "no_seat")
            for path in POSTS[1:]:
                assert stranger.post(path, {}).refusal == (401, "no_seat")
        assert stranger.sit("Nobody").status == 404
        assert zip_.seat()["characters"] == ["Zip"]


@pytest.mark.parametrize("path", POSTS)
def test_a_bad_body_is_refused_and_changes_nothing(gm, zip_, path):
    before = everything(gm)
    assert zip_.post(path, {"name": "x" * 4096}).refusal == (413, "too_big")
    assert zip_.request("POST", path, iter([b" " * 3000] * 2)).refusal == (413, "too_big")
    for body in ("name=Zip", "", b"\xff\xfe{", "[" * 4000):
        assert zip_.request("POST", path, body).refusal == (415, "not_json")
    as_form = zip_.request("POST", path, '{"name": "Brick"}', Content_Type="text/plain")
    assert as_form.refusal == (415, "not_json")
    for data in ([], None, {"name": 3}, {"name": "\ud800", "for": "\ud800"}):
        assert zip_.post(path, data).status in (409, 422)
    assert everything(gm) == before


def test_over_twenty_posts_a_second_are_refused(gm, monkeypatch):
    clock = type("Clock", (), {"now": 0, "monotonic": lambda self: self.now})()
    monkeypatch.setattr("gmtool.web.seats.time", clock)
    with serving_seats(gm.root) as url:
        phone, body = Phone(url), json.dumps({"name": "Nobody"})
        statuses = [phone.request("POST", "seats", body).status for _ in range(22)]
        assert statuses == [404] * 20 + [429] * 2
        assert phone.get("table.json").status == 200
        clock.now = 1
        assert phone.request("POST", "seats", body).status == 404


def test_a_long_poll_ends_when_her_own_view_changes(gm, zip_):
    version = zip_.seat()["version"]
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(zip_.get, f"seat.json?after={version}")
        gm("note a secret")
        gm("roll zip brains vs superb --secret")
        time.sleep(0.4)
        assert not poll.done()
        gm("fight start zip baron")
        assert poll.result().data["questions"][0]["kind"] == "plan"
    assert zip_.get(f"seat.json?after={version}").data["version"] != version


def test_a_broken_inbox_stops_no_play_and_reset_mends_it(fight, url, zip_):
    (fight.root / ".gmtool/phones.json").write_text('{"phones": 3}')
    assert zip_.get("seat.json").refusal == (503, "busy")
    assert Phone(url.replace(url.split("/")[3], "guess")).get("table.json").status == 404
    assert fight("status")["plans"] == []
    fight("round zip=t1")
    assert "seats reset" in fight.refused("seats")["hint"]
    assert Phone(fight("seats reset")["url"], "Zip").seat()["characters"] == ["Zip"]
