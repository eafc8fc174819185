"""Where the page listens, and the addresses that reach it. Nothing here sends a packet."""

import base64
import errno
import secrets
import socket
import struct
import sys
from contextlib import suppress
from ipaddress import IPv4Address

from gmtool.core.errors import GmError
from gmtool.core.value_class import value_class

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

_SIOCGIFADDR = {"linux": 0x8915, "darwin": 0xC0206921}
# Containers, virtual machines and VPNs: no phone in the room is on these.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")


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


def listen(port: int, lan: bool) -> tuple[socket.socket, PageAddress]:
    try:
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
        return listener, PageAddress(port)
    # One letter case and no punctuation, since someone may have to type it with a TV's remote.
    key = base64.b32encode(secrets.token_bytes(16)).decode().rstrip("=").lower()
    return listener, PageAddress(port, key, likeliest_first(_interfaces()))


def likeliest_first(interfaces: list[tuple[str, str]]) -> tuple[str, ...]:
    """From each interface's name and address, the addresses that another device could use."""

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, ip = interface
        return (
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
