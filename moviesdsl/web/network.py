"""Where the table listens, and how phones find it. Nothing is contacted."""

from __future__ import annotations

import errno
import os
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Address, IPv4Network
from urllib.parse import urlsplit

import ifaddr
import segno

from moviesdsl.common.diagnostics import listing, mistake
from moviesdsl.common.options import BadOption

USUAL_PORT = 8765
LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
# Home routers first. Containers and VPNs tend to take the later ranges.
_LIKELIEST = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# In the name of an adapter that phones cannot reach. Windows gives its driver's description.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|feth|ipsec|llw|lxc|lxd|podman|ppp|tap|tun|utun|veth"
    r"|vbox|virbr|vmenet|vmnet|vnic|wg|zt)"
    r"|anyconnect|bluetooth|fortinet|hamachi|hyper-v|loopback|nordlynx|pangp|parallels|tailscale"
    r"|tunnel|vethernet|virtual|vmware|vpn|warp|wintun|wireguard|wsl|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


def local_addresses() -> list[str]:
    """Lists this machine's addresses, with the one that phones are likeliest to reach first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in (each for each in adapter.ips if each.is_IPv4):
            address, names = IPv4Address(each.ip), (adapter.nice_name, each.nice_name)
            rank = next((n for n, it in enumerate(_LIKELIEST) if address in it), len(_LIKELIEST))
            is_virtual, is_wireless = (any(map(it.search, names)) for it in (_VIRTUAL, _WIRELESS))
            if not (address.is_loopback or address.is_link_local):
                ranked.append((is_virtual, not is_wireless, rank, str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def hosts_for_phones(given: str | None, note: Callable[[str], None]) -> list[str]:
    """Lists the address that was given and this machine's own, with the one to try first."""
    found = local_addresses()
    if not given:
        if not found:
            cure = "Join the Wi-Fi that the phones are on, or leave out --phones."
            raise mistake(None, "This machine is not on any network.", cure)
        return found
    if not re.fullmatch(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?", given := given.lower()):
        cure = f"Give it alone, with no port, as in `{(found or ['192.168.1.20'])[0]}`."
        raise BadOption(f"That is not an address. {cure}", "--address")
    if given not in found and given.replace(".", "").isdigit():
        has = f" It has {listing(found)}." if found else ""
        note(f"note: {given} is not an address of this machine, unless it is passed on.{has}")
    return list(dict.fromkeys([given, *found]))


def own_names(addresses: list[str]) -> list[str]:
    """Lists the names by which a request may call this machine, given the phones' addresses."""
    machine = socket.gethostname().lower()
    public = [*(str(urlsplit(it).hostname) for it in addresses), machine, f"{machine}.local"]
    return ["localhost", LOOPBACK, *(public if addresses else [])]


def _bound(address: str, port: int) -> socket.socket:
    bound = socket.socket()
    if os.name == "posix":  # so that it can be started again at once; on Windows it means more
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    # Connections take this over. Without it, each reply waits some 40 ms for an acknowledgement.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        bound.bind((address, port))
    except OSError:
        bound.close()
        raise
    return bound


def listen(has_phones: bool, port: int | None, usual: int) -> socket.socket:
    """Opens the port. With none given, it takes the usual one, or any if that is taken."""
    own, other = (_EVERYWHERE, LOOPBACK) if has_phones else (LOOPBACK, _EVERYWHERE)
    wanted = usual if port is None else port
    try:
        if wanted:  # Windows and macOS would let one table take each, and share the port
            _bound(other, wanted).close()
        listener = _bound(own, wanted)
        listener.listen()
    except OSError as problem:
        if port is None:
            return listen(has_phones, 0, usual)
        why = (
            "Something else is using it" if problem.errno == errno.EADDRINUSE else problem.strerror
        )
        cure = "Give --port another number, or leave it out."
        raise mistake(None, f"I cannot use port {port}. {why}.", cure) from None
    return listener


def listen_for_phones(port: int) -> dict[str, socket.socket]:
    """Opens the same port at each address of this machine that allows it, the likeliest first."""
    found = {}
    for address in local_addresses():
        with suppress(OSError):
            found[address] = _bound(address, port)
    return found


@cache
def qr_rows(address: str) -> list[str]:
    """Gives a QR code's rows, with a 1 for each dark square and no margin."""
    return ["".join(map(str, row)) for row in segno.make_qr(address, error="m").matrix]
