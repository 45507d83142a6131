"""The links that lead to a host."""

import ipaddress
import re
from typing import NamedTuple

import ifaddr

from ecs import InputError

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
DEFAULT_PORT = 7411


class Address(NamedTuple):
    #: It ends in a slash.
    url: str

    def link(self, token: str) -> str:
        """Browsers send what follows a # to nobody, so it is in no log and no referrer."""
        return f"{self.url}#{token}"

    def socket(self, token: str) -> str:
        return f"ws{self.url.removeprefix('http')}socket/{token}"


def public_address(url: str) -> Address:
    found = re.fullmatch(r"(https?)(://[^\s/?#@]+[^\s?#]*)", url.strip(), re.IGNORECASE)
    if found is None:
        raise InputError(f"write the public URL as https://HOST/PATH, not {url!r:.60}")
    return Address(f"{found[1].lower()}{found[2].rstrip('/')}/")


def addresses_of(bind: str, port: int) -> list[Address]:
    """Where a server that listens there is found, likeliest first."""
    everywhere = ipaddress.ip_address(bind).is_unspecified
    if ":" in bind:
        hosts = ["[::1]" if everywhere else f"[{bind}]"]
    else:
        hosts = (_own_addresses() or [LOOPBACK]) if everywhere else [bind]
    return [Address(f"http://{host}:{port}/") for host in hosts]


def _own_addresses() -> list[str]:
    """Asked of the system, so nothing is sent. Home routers mostly hand out 192.168 addresses."""
    listed = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    found = [ipaddress.IPv4Address(ip) for ip in listed if isinstance(ip, str)]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
