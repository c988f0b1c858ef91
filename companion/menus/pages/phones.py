"""Lets phones join: the switch, the address and its code, and who is there."""

from dataclasses import dataclass, replace

from companion.menus import Outcome, Page, Visit, Who, command, link, page, path, run
from companion.menus.phones import PLAYERS_MAY_START
from companion.rules.text.message import Message, Seat, msg, plain, plural
from companion.rules.view import Fact
from companion.rules.view.parts import yes_or_no

_LOOK_AGAIN = 500  # milliseconds; phones and networks come and go without a word to the table


@dataclass(frozen=True, slots=True)
class Invitation:
    """The page's `data`, while phones are on."""

    urls: tuple[tuple[str, str], ...]  # each network's address, and what its QR code holds
    code: str
    warning: Message | None  # why no phone could reach it
    joined: Fact


@page(Who.HOST)
def phones(visit: Visit) -> Page:
    server = visit.equipment.phones
    shown = Page(visit.path, msg("Phones"), msg("No app, no account, no internet"), kind="phones", refresh=_LOOK_AGAIN)
    if server.is_switching:
        return replace(shown, choices=(run(msg("One moment…"), "", "power"),))
    if not server.is_on:
        switch = run(msg("Switch on"), "phones.switch on", "power", primary=True)
        return replace(shown, choices=(switch,), note=server.problem, note_is_bad=True)
    count, here = len(server.joined), visit.table.number
    who = plain(tuple(Seat(seat) for seat in range(len(visit.table.snapshot.names)) if (here, seat) in server.joined))
    joined = (
        plural("{n} phone has joined", "{n} phones have joined", count) if count else msg("No phone has joined yet")
    )
    choices = (
        link(msg("For the host"), "phones.host"),
        run(msg("New code"), "phones.renew", "", msg("All scan again")),
        run(msg("Switch off"), "phones.switch off"),
    )
    return _inviting(visit, replace(shown, choices=choices), Fact(joined, who, active=bool(count)), host=False)


@page(Who.HOST)
def host(visit: Visit) -> Page | Outcome:
    """The code that opens all the menus, and what the other code may do."""
    if not visit.equipment.phones.is_on:
        return Outcome(back=1)
    may = visit.table.snapshot.settings.get(PLAYERS_MAY_START) == "on"
    choices = (
        run(
            msg("Players may start games and see standings"),
            path("prefer", PLAYERS_MAY_START, "off" if may else "on"),
            "check" if may else "close",
            yes_or_no(may),
            selected=may,
        ),
        run(msg("New code"), "phones.renew_host", "", msg("Hosts scan again")),
    )
    shown = Page(visit.path, msg("For the host"), msg("Keep this code to yourself"), choices=choices, kind="phones")
    about = Fact(msg("It opens everything"), msg("Games, players, history, pads, settings and backups"))
    return _inviting(visit, replace(shown, refresh=_LOOK_AGAIN), about, host=True)


def _inviting(visit: Visit, shown: Page, about: Fact, *, host: bool) -> Page:
    server, no_network = visit.equipment.phones, msg("This machine is on no network")
    addresses = list(filter(None, (*server.addresses, server.local_address)))
    code = server.host_code if host else server.code
    warning = msg("Only this machine can open this address") if server.is_loopback_only else None
    ways = [Fact(plain(address), plain(code), warning) for address in addresses] or [Fact(shown.title, no_network)]
    urls = tuple((address, server.url_at(address, host=host)) for address in addresses)
    return replace(shown, facts=(*ways, about), data=Invitation(urls, code, warning if urls else no_network, about))


@command()
def switch(visit: Visit, state: str) -> None:
    visit.equipment.phones.switch(state == "on")


@command(Who.HOST)
def renew(visit: Visit) -> None:
    visit.equipment.phones.renew()


@command()
def renew_host(visit: Visit) -> None:
    """A phone that did this would be sent away before it had seen the new code."""
    visit.equipment.phones.renew(host=True)
