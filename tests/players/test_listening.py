"""The page's port and addresses, on stand-ins for each system's sockets and routing table."""

import errno
import socket
from unittest.mock import MagicMock

import pytest

from gmtool.core.errors import GmError
from gmtool.web import listening

LINUX = """\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t0101000A\t0003\t0\t0\t100\t00000000\t0\t0\t0
lxdbr0\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""
MAC = """\
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            10.0.0.1           UGScIg                en0
127                127.0.0.1          UCS                   lo0
"""
WINDOWS = """\
Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0   Auf Verbindung        26.1.2.3   9257
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.5     35
     192.168.56.0    255.255.255.0   Auf Verbindung    192.168.56.1    281
Ständige Routen:
          0.0.0.0          0.0.0.0         10.0.0.1  Standard
"""


@pytest.mark.parametrize(
    ("platform", "table", "routes"),
    [
        ("linux", LINUX, ["eth0", "wlan0"]),
        ("darwin", MAC, ["utun4", "en0"]),
        ("win32", WINDOWS, ["10.0.0.5", "26.1.2.3"]),
        ("win32", "", []),
    ],
)
def test_each_systems_default_routes_are_read(platform, table, routes):
    assert listening.default_routes(table, platform) == routes


@pytest.mark.parametrize(
    ("interfaces", "routes"),
    [
        ([("", "192.168.56.1"), ("", "10.0.0.5")], ["10.0.0.5"]),
        ([("mpqemubr0", "192.168.64.1"), ("wlan0", "10.0.0.5")], ["wlan0"]),
        ([("utun4", "192.168.9.2"), ("en0", "10.0.0.5")], ["utun4", "en0"]),
        ([("eth1", "192.168.9.2"), ("bridge0", "10.0.0.5")], ["bridge0"]),
        ([("lxdbr0", "192.168.56.1"), ("wlan0", "10.0.0.5")], []),
    ],
)
def test_a_virtual_adapter_is_never_first(interfaces, routes):
    assert listening.likeliest_first(interfaces, routes) == ("10.0.0.5", interfaces[0][1])


def test_with_no_route_the_home_networks_address_is_first():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "10.0.0.5"),
        ("wlan0", "192.168.1.20"),
    ]
    assert listening.likeliest_first(interfaces, []) == ("192.168.1.20", "10.0.0.5", "172.17.0.1")


@pytest.fixture
def held(monkeypatch):
    """The addresses listened on, where only the very same one is refused, as on macOS."""
    held = []

    def bind(address):
        if address in held:
            raise OSError(errno.EADDRINUSE, "Address already in use")

    def create_server(address):
        bind(address)
        held.append(address)
        return MagicMock(getsockname=lambda: address)

    trial = MagicMock()
    trial.return_value.__enter__.return_value.bind = bind
    monkeypatch.setattr(socket, "socket", trial)
    monkeypatch.setattr(socket, "create_server", create_server)
    monkeypatch.setattr(listening, "_interfaces", lambda: [("a", "10.0.0.5"), ("b", "10.0.1.5")])
    monkeypatch.setattr(listening, "_routing_table", str)
    return held


@pytest.mark.parametrize(("lan", "wanted"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_only_lan_listens_on_every_interface(held, lan, wanted):
    listening.listen(8044, lan)
    assert held == [(wanted, 8044)]


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("second", [False, True])
def test_a_port_is_in_use_with_or_without_lan(held, first, second):
    listening.listen(8044, first)
    with pytest.raises(GmError, match="Port 8044 is in use"):
        listening.listen(8044, second)


def test_a_chosen_address_is_first_and_listed_once(held):
    assert listening.listen(8044, True, " 10.0.1.5")[1].addresses == ("10.0.1.5", "10.0.0.5")


@pytest.mark.parametrize(
    "typed", ["", "10.0.0", "10.0.0.500", "0.0.0.0", "127.0.0.1", "localhost", "10.0.0.5:80", "a/b"]
)
def test_what_no_phone_could_use_is_refused_before_listening(held, typed):
    with pytest.raises(GmError, match="isn't an address"):
        listening.listen(8044, True, typed)
    assert not held
