"""The page's own words. It holds none: they are sent to it in each phone's language."""

import re

from companion.rules.text.message import msg
from companion.table.touches import JUST_APPEARED, TAPPED_TWICE
from ui.i18n.language import LANGUAGES, translations

# A value such as "{n}" is left for the page to fill in.
WORDS = {
    "add": msg("Add"),
    "appeared": JUST_APPEARED,
    "arrived": msg("Arrived"),
    "back": msg("Back"),
    "blank": msg("Leave blank"),
    "byRound": msg("Round by round"),
    "changeSeat": msg("Change seat"),
    "correct": msg("Move it or strike it out"),
    "done": msg("Done"),
    "download": msg("Download {name}", name="{name}"),
    "emptyPool": msg("{pool}: empty", pool="{pool}"),
    "enter": msg("Enter"),
    "erase": msg("Erase"),
    "for": msg("For {player}", player="{player}"),
    "full": msg("The table is full. Waiting for a place…"),
    "gone": msg("That is no longer on offer."),
    "hasPhone": msg("Has a phone"),
    "hurry": msg("Hurry!"),
    "language": msg("Language"),
    "less": msg("{name}: less", name="{name}"),
    "limits": msg("From {low} to {high}", low="{low}", high="{high}"),
    "loose": msg("{n} loose", n="{n}"),
    "makes": msg("makes {total}", total="{total}"),
    "menu": msg("Menu"),
    "more": msg("{name}: more", name="{name}"),
    "nextNumber": msg("Next number"),
    "noGame": msg("No game is open."),
    "noGameYet": msg("Start one at the table, and it will show here."),
    "now": msg("Now {n}", n="{n}"),
    "offline": msg("Looking for the table…"),
    "onItsWay": msg("That is on its way to the table."),
    "onPace": msg("On pace"),
    "otherKeys": msg("Other keys"),
    "passClock": msg("Pass the clock"),
    "pause": msg("Pause"),
    "paused": msg("Paused"),
    "place": msg("No. {n}", n="{n}"),
    "rematch": msg("Rematch"),
    "repaired": msg("The stored games were damaged, and repaired."),
    "resume": msg("Resume"),
    "roll": msg("Roll for me"),
    "round": msg("Round {n}", n="{n}"),
    "ruling": msg("Our ruling"),
    "sending": msg("Sending… ({n})", n="{n}"),
    "set": msg("Set"),
    "setTo": msg("Set to {n}", n="{n}"),
    "sign": msg("Sign"),
    "skip": msg("Skip"),
    "soundOff": msg("Sound: off"),
    "soundOn": msg("Sound: on"),
    "start": msg("Start"),
    "step": msg("Step"),
    "stopWatching": msg("Stop watching"),
    "subtract": msg("Subtract"),
    "table": msg("Table {n}", n="{n}"),
    "takeBack": msg("Take back {change}", change="{change}"),
    "takeSeat": msg("Take a seat"),
    "tooLarge": msg("{name} is over {size} MB.", name="{name}", size="{size}"),
    "tooMany": msg("That is too many files at once. The most is {n}.", n="{n}"),
    "twice": TAPPED_TWICE,
    "undo": msg("Undo"),
    "unknownNeeds": msg("what their board lacks"),
    "unsaved": msg("Not saved. The table is still trying."),
    "unsure": msg("Your last touch may not have reached the table. Check it."),
    "uploading": msg("Sending {name}…", name="{name}"),
    "uploadLimit": msg("{kinds}, up to {size} MB", kinds="{kinds}", size="{size}"),
    "uploadLost": msg("{name} did not reach the table. Try again.", name="{name}"),
    "wait": msg("Wait!"),
    "watch": msg("Just watch"),
    "watchDetail": msg("The whole table, for a television"),
    "whoAreYou": msg("Who are you?"),
}


def choose_language(wanted: str, otherwise: str = "en") -> str:
    """The first that we have of a browser's languages, such as "fr-CA,en;q=0.8"."""
    codes = (re.split(r"[-_;]", tag.strip().lower())[0] for tag in wanted.split(","))
    return next((code for code in (*codes, otherwise) if code in LANGUAGES), "en")


def words_in(language: str) -> dict[str, str]:
    return {key: word.render((), translations(language)) for key, word in WORDS.items()}
