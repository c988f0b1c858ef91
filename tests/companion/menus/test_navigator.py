import sys
import threading
from importlib.machinery import ModuleSpec
from types import ModuleType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.menus import BACK, Outcome, Page, Slow, Who, command, go, link, page, path, run
from companion.menus.paths import words_of
from companion.rules.text.message import Refusal, msg, plain
from companion.rules.view.forms import Typed
from tests.waiting import until

from .walker import Walker


@pytest.fixture
def sample(monkeypatch):
    """A module of pages, which a test fills in with `sample.add`."""
    module = ModuleType("companion.menus.pages.sample")
    module.__spec__ = ModuleSpec(module.__name__, None)
    module.add = lambda function: setattr(module, function.__name__, function)
    monkeypatch.setitem(sys.modules, module.__name__, module)

    @module.add
    @page(Who.HOST)
    def sample(visit, count="0"):
        visit.memory.setdefault("first", count)
        module.visit = visit
        choices = (
            run(plain("More"), go(path("sample", int(count) + 1))),
            link(plain("Inner"), "sample.inner"),
            run(plain("Do"), "sample.do"),
            run(plain("Mute"), "prefer sound off"),
        )
        return Page(visit.path, plain(count), choices=choices)

    return module


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text('a "{}#=@1é\t')), st.text('a "{}#=é', min_size=1).filter(str.strip))
def test_any_words_and_typed_text_come_through_a_path(words, typed):
    assert words_of(Typed(path("a.b", *words) + " {}").action(typed)) == [*words, typed.strip()]


def test_go_changes_the_words_of_an_open_page_and_keeps_its_memory(menus, sample):
    @sample.add
    @page()
    def inner(visit):
        return Page(visit.path, plain("in"), choices=(run(plain("Set"), go("sample 9")), run(plain("No"), BACK)))

    assert menus.open("sample").pick("More", "More", "Inner", "No").title == "2"
    assert menus.pick("Inner", "Set").title == "9"
    assert (menus.navigator.paths, sample.visit.memory, sample.visit.is_open) == (["sample 9"], {"first": "0"}, True)
    assert menus.back().page is None
    assert not sample.visit.is_open


def test_a_command_leaves_a_note_that_can_be_undone_once(menus, sample):
    done = []

    @sample.add
    @command()
    def do(visit):
        done.append("it")
        return Outcome(plain("Done it"), undo=done.pop)

    assert menus.open("sample").pick("Do").note == "Done it"
    undo = menus.choice("Undo")
    assert menus.navigator.choose(undo)
    assert menus.navigator.choose(undo)
    assert (done, menus.note, menus.page.undo) == ([], "", None)


def test_a_refusal_is_shown_in_place(menus, sample):
    @sample.add
    @command()
    def do(visit):
        raise Refusal("no", msg("Not now"))

    assert not menus.navigator.choose(menus.open("sample").choice("Do"))
    assert (menus.title, menus.note, menus.page.note_is_bad) == ("0", "Not now", True)


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_page_that_fails_closes_and_says_why(menus, sample, is_slow):
    @sample.add
    @page()
    def inner(visit):
        return Slow(plain("in"), lambda _: 1 / 0) if is_slow else 1 / 0

    assert menus.open("sample").pick("Inner").note == "Something went wrong: division by zero"
    assert menus.title == "0"


@pytest.mark.parametrize(
    "name", ["nowhere", "settings.nothing", "settings.msg", "settings.speak", "..model", "__init__"]
)
def test_only_what_is_marked_as_a_page_opens(menus, name):
    assert menus.open("settings").open(name).note == f"The menus have no “{name}”."


def test_phones_get_only_what_is_opened_to_them(menus, sample):
    sample.do = command()(lambda visit: pytest.fail("it ran"))
    host, player = (Walker(menus.table, menus.equipment, who) for who in (Who.HOST, Who.PLAYER))
    assert player.open("sample").page is None
    assert host.open("sample").pick("More").title == "1"
    assert host.labels == ["More", "Mute"]
    for made_up in ("sample.do", "prefer volume 0", "go sample 7", "shutdown"):
        assert host.submit(made_up).note == "That is no longer on offer."
    assert host.open("devices").note == "That is closed to this phone."
    assert (host.title, menus.table.snapshot.volume, menus.table.snapshot.shutting_down) == ("1", 100, False)


def test_a_slow_page_is_worked_out_aside_and_once(menus, sample):
    may_finish, threads = threading.Event(), []

    def work(history):
        assert may_finish.wait(30)
        threads.append(threading.current_thread())
        return Page("sample.inner", plain(history.count()))

    @sample.add
    @page()
    def inner(visit):
        return Slow(plain("Standings"), work)

    waiting = menus.open("sample.inner").navigator.show()
    assert (waiting.is_busy, waiting.title) == (True, plain("Standings"))
    may_finish.set()
    assert (menus.title, menus.title) == ("0", "0")
    [thread] = threads
    assert thread is not threading.current_thread()


def test_a_slow_command_says_so_and_a_second_touch_does_not_start_it_again(menus, sample):
    may_finish, runs = threading.Event(), []

    @sample.add
    @command()
    def do(visit):
        runs.append(1)
        return Slow(plain("Saving…"), lambda _: may_finish.wait(30) and Outcome(plain("Saved")))

    choice = menus.open("sample").choice("Do")
    menus.navigator.choose(choice)
    menus.navigator.choose(choice)
    assert menus.navigator.show().note == plain("Saving…")
    may_finish.set()
    assert (menus.note, runs) == ("Saved", [1])


def test_a_choice_made_on_a_page_that_has_gone_is_dropped(menus, sample):
    more = menus.open("sample").choice("More")
    assert menus.navigator.choose(more, made_on="sample")
    menus.pick("More")
    assert not menus.navigator.choose(more, made_on="sample")
    assert menus.title == "2"


def test_no_link_is_dead(menus, evening):
    evening.start("end Ada")
    pages = [*menus.crawl("home", 150), *menus.crawl("game", 150)]
    assert {"settings.tags", "sound", "phones", "night", "log"} <= set(pages)


@pytest.fixture
def slow_command(sample):
    """Its work ends when the event is set."""
    may_finish = threading.Event()

    @sample.add
    @command()
    def do(visit):
        return Slow(plain("Saving…"), lambda _: may_finish.wait(30) and Outcome(plain("Saved")))

    yield may_finish
    may_finish.set()


def test_a_touch_that_is_dropped_during_slow_work_does_not_go_back_again(menus, slow_command):
    do = menus.open("sample").choice("Do")
    menus.navigator.choose(do)
    menus.open("settings").back().navigator.choose(do)
    assert menus.navigator.paths == ["sample"]


def test_slow_work_that_outlasts_the_menus_tells_the_table_how_it_went(menus, slow_command):
    menus.open("sample").pick("Do").back()
    slow_command.set()
    until(lambda: menus.navigator.show() or menus.table.snapshot.latest)
    assert menus.table.snapshot.latest.news[0].message == plain("Saved")


def test_a_second_touch_on_a_slow_page_that_has_yet_to_show_the_first_is_dropped(menus, sample):
    may_finish, done = threading.Event(), []
    sample.do = command()(lambda visit: done.append(1))
    shown = Page("sample.inner", plain("in"), choices=(run(plain("Do"), "sample.do"),))
    sample.inner = page()(lambda visit: Slow(plain("in"), lambda _: (not done or may_finish.wait(30)) and shown))
    do = menus.open("sample.inner").choice("Do")
    for _ in range(2):
        menus.navigator.choose(do)
        menus.navigator.show()
    may_finish.set()
    assert done == [1]
    menus.pick("Do")
    assert done == [1, 1]


def test_work_for_pages_that_were_left_at_once_is_not_all_done(menus, sample):
    may_finish, begun = threading.Event(), []

    def work(_):
        begun.append(1)
        return may_finish.wait(30) and Page("sample.inner", plain("done"))

    sample.inner = page()(lambda visit: Slow(plain("in"), work))
    for _ in range(10):
        menus.open("sample.inner").navigator.show()
        menus.back()
    may_finish.set()
    assert menus.open("sample.inner").title == "done"
    assert len(begun) <= 3
