"""Writers that meet, on whichever database the suite runs on."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ValidationError
from django.db import connection

from assistant.conversations import take_turn
from assistant.models import Conversation, Exchange
from spaces.access.roles import Caller
from spaces.context import Context
from spaces.models import Space
from spaces.restructuring.moving import move_spaces
from spaces.runtime import short_writes
from tests.faults.waiting import PATIENCE_SECONDS
from tests.spaces.test_tree import assert_tree_is_sound

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def no_turn_gives_up_on_a_slow_machine(monkeypatch):
    monkeypatch.setattr(short_writes, "WAIT_SECONDS", PATIENCE_SECONDS)


def together(*works):
    start = threading.Barrier(len(works))

    def run(work):
        try:
            start.wait(PATIENCE_SECONDS)
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(works)) as threads:
        return list(threads.map(run, works))


def test_imports_edits_and_turns_at_once_lose_nothing(example_campus, load_tables, chat, context):
    talk, floor = chat(), Space.objects.get(name="3F")
    talk.say("我在大堂")

    def importing(storey):
        rows = "\n".join(f"新楼,{storey}F,{storey}{room:02}" for room in range(10))
        return lambda: load_tables(spaces=f"building,floor,room_number\n{rows}")

    def adding():
        for room in range(5):
            Space.objects.create(parent=floor, room_number=f"38{room}")

    def asking():
        assert {talk.say(text)["outcome"] for text in ("从大堂去 302", "从大堂去 501")} <= {
            "route",
            "details",
        }

    together(importing(1), importing(1), importing(2), adding, asking, asking)

    assert_tree_is_sound()
    assert Space.objects.get(name="新楼").get_descendant_count() == 22
    assert floor.children.filter(room_number__startswith="38").count() == 5
    assert len(context().snapshot.directory.by_id) == Space.objects.count()
    assert sorted(Exchange.objects.values_list("number", flat=True)) == [1, 2, 3, 4, 5]


def test_of_two_moves_that_clash_one_is_refused_in_words(example_campus):
    floor = Space.objects.get(name="3F")

    def moving(room):
        def move():
            try:
                return len(move_spaces([room], floor))
            except ValidationError:
                return 0

        return move

    assert sorted(together(*map(moving, Space.objects.filter(room_number="201")))) == [0, 1]
    assert_tree_is_sound()


def test_a_first_message_sent_several_times_at_once_opens_one_conversation(example_campus):
    def send():
        return take_turn(Context.of(Caller("tester", "teacher")), "从大堂去 302", request_id="r1")

    assert len({response["conversation_id"] for response in together(*[send] * 6)}) == 1
    assert (Conversation.objects.count(), Exchange.objects.count()) == (1, 1)
