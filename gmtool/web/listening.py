"""Where the page listens, and the addresses that reach it. Nothing here sends a packet."""

import errno
import os
import re
import socket
import struct
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

from gmtool.app.phones.seats import new_address_key
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import quoted
from gmtool.core.value_class import value_class

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

_SIOCGIFADDR = {"linux": 0x8915, "darwin": 0xC0206921}
# No phone in the room is on a VPN, even when it has the default route.
_TUNNELS = ("tun", "utun", "wg", "ppp", "ipsec", "tailscale")
# Containers and virtual machines.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "lxd", "lxc", "incus")

# A default route's row in each system's routing table. `way` is an interface, or its address.
_DEFAULT_ROUTE = {
    "linux": r"^(?P<way>\S+)\s+0{8}\s+(?:\S+\s+){4}(?P<cost>\d+)\s+0{8}\s",
    "darwin": r"^default\s+\S+\s+\S+\s+(?P<cost>)(?P<way>[a-z]\S*)",
    "win32": r"^\s*0\.0\.0\.0\s+0\.0\.0\.0\s.+?\s(?P<way>[\d.]{7,}) +(?P<cost>\d+)\s*$",
}
_HOST_NAME = re.compile(r"(?![\d.]+$)[a-z0-9][a-z0-9.-]{0,252}")


@value_class
class PageAddress:
    """How the page is reached."""

    port: int
    key: str = ""
    """The unguessable first part of every path, on the local network."""
    addresses: tuple[str, ...] = ()
    """This computer's addresses on the local network, the likeliest first."""

    @property
    def urls(self) -> list[str]:
        path = f"/{self.key}/" if self.key else "/"
        return [f"http://{host}:{self.port}{path}" for host in (*self.addresses, LOOPBACK)]

    @property
    def hosts(self) -> list[str]:
        """What a Host header may name. Any other name could be a web site's, pointed at us."""
        own = socket.gethostname().lower()
        names = [own, f"{own.partition('.')[0]}.local"] if self.key else []
        return [LOOPBACK, "localhost", *self.addresses, *names]


def listen(
    port: int, lan: bool, address: str | None = None, key: str = ""
) -> tuple[socket.socket, PageAddress]:
    """`address` goes before those that are found on the local network.

    `key` is the lasting one that seats have. Without it, only the local network gets one.
    """
    chosen = () if address is None else (_checked_address(address),)
    try:
        if port:
            _check_free(LOOPBACK if lan else EVERY_INTERFACE, port)
        listener = socket.create_server((EVERY_INTERFACE if lan else LOOPBACK, port))
    except OSError as error:
        other = "Choose another with --port N, or any free one with --port 0."
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use, perhaps by another gmtool screen."
            raise GmError("busy", message, other) from None
        reason = "it is reserved" if error.errno == errno.EACCES else error.strerror
        raise GmError("busy", f"Can't listen on port {port}: {reason}.", other) from None
    port = listener.getsockname()[1]
    if not lan:
        return listener, PageAddress(port, key)
    key = key or new_address_key()
    found = likeliest_first(_interfaces(), default_routes(_routing_table(), sys.platform))
    return listener, PageAddress(port, key, tuple(dict.fromkeys((*chosen, *found))))


def _checked_address(typed: str) -> str:
    address = typed.strip().lower()
    if _HOST_NAME.fullmatch(address) and address != "localhost":
        return address
    with suppress(ValueError):
        if not (IPv4Address(address).is_loopback or IPv4Address(address).is_unspecified):
            return address
    raise GmError(
        "bad_value",
        f"{quoted(typed)} isn't an address by which a phone could reach this computer.",
        "Give its IPv4 address or its name alone, such as 192.168.1.20 or laptop.local.",
    )


def _check_free(host: str, port: int) -> None:
    """Raise OSError if the port is taken on `host`. It binds for a moment, and never listens.

    macOS and Windows let one program hold a port on loopback and another on every interface,
    so a server has to try the one that it won't use.
    """
    with socket.socket() as trial:
        if os.name == "posix":  # Or the connections of a server just stopped would count.
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        trial.bind((host, port))


def _routing_table() -> str:
    """As the system prints it. Empty if it won't, which only makes for a poorer guess."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(encoding="latin-1")
        return subprocess.run(
            ["netstat", "-rn"], capture_output=True, encoding="latin-1", timeout=3, check=False
        ).stdout
    return ""


def default_routes(table: str, platform: str) -> list[str]:
    """The name or address of each interface with a default route, the preferred one first."""
    row = _DEFAULT_ROUTE.get(platform, _DEFAULT_ROUTE["darwin"])
    routes = re.finditer(row, table, re.MULTILINE)
    return [route["way"] for route in sorted(routes, key=lambda route: int(route["cost"] or 0))]


def likeliest_first(interfaces: list[tuple[str, str]], routes: list[str]) -> tuple[str, ...]:
    """From each interface's name and address, the addresses that another device could use."""

    def unlikeliness(interface: tuple[str, str]) -> tuple[int, ...]:
        name, ip = interface
        return (
            name.startswith(_TUNNELS),
            next((rank for rank, way in enumerate(routes) if way in interface), len(routes)),
            name.startswith(_VIRTUAL),
            IPv4Address(ip).is_link_local,
            not IPv4Address(ip).is_private,
            not ip.startswith("192.168."),
        )

    ranked = (ip for _, ip in sorted(interfaces, key=unlikeliness))
    return tuple(dict.fromkeys(ip for ip in ranked if not IPv4Address(ip).is_loopback))


def _interfaces() -> list[tuple[str, str]]:
    """The name and IPv4 address of each of this computer's network interfaces."""
    interfaces: list[tuple[str, str]] = []
    if sys.platform == "linux" or sys.platform == "darwin":
        import fcntl

        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                request = struct.pack("256s", name.encode()[:15])
                with suppress(OSError):  # It has no IPv4 address.
                    answer = fcntl.ioctl(handle, _SIOCGIFADDR[sys.platform], request)
                    interfaces.append((name, socket.inet_ntoa(answer[20:24])))
    else:
        # Windows answers for its own name with every interface's address.
        with suppress(OSError):
            interfaces = [("", ip) for ip in socket.gethostbyname_ex(socket.gethostname())[2]]
    return interfaces
