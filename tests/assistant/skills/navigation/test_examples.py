import csv
import io
import json
from pathlib import Path

import pytest

from assistant.skill_protocol import Claim
from assistant.skills.navigation.reading import framing
from spaces.links import without_signatures

LINES = (Path(__file__).parents[3] / "examples/dialogues.jsonl").read_text(encoding="utf-8").splitlines()
DIALOGUES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("dialogue", DIALOGUES, ids=range(1, len(DIALOGUES) + 1))
def test_example_dialogue(example_campus, chat, dialogue, monkeypatch):
    calls, frame = [], framing.frame
    monkeypatch.setattr(framing, "frame", lambda *a, **k: calls.append(frame(*a, **k)) or calls[-1])
    conversation = chat(role=dialogue.get("role", "teacher"))
    for turn in dialogue["turns"]:
        response = conversation.say(turn["say"])
        state, reply = response["state"], without_signatures(response["reply"])
        assert response["outcome"] == turn["outcome"], (turn["say"], reply)
        for end in {"from", "to"} & turn.keys():
            assert state[end]["map_poi_id"] == turn[end]
        if "options" in turn:
            assert [option["map_poi_id"] for option in state["options"]] == turn["options"]
        assert [piece for piece in turn.get("has", ()) if piece not in reply] == []
        assert [piece for piece in turn.get("lacks", ()) if piece in reply] == []
    assert [call for call in calls if call.claim != Claim.FULL] == []


def test_both_ends_are_right_in_sentences_that_other_people_wrote(sample_data, load_tables, chat):
    lines = (sample_data / "language/from-to.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    names = sorted({row[end] for row in rows for end in ("from", "to")})
    table = io.StringIO()
    csv.writer(table).writerows(
        [("building", "name", "audience"), *(("城区", name, "public") for name in names)]
    )
    load_tables(spaces=table.getvalue())

    def is_right(row):
        state = chat().say(row["text"])["state"]
        return all((state.get(end) or {}).get("name") == row[end] for end in ("from", "to"))

    wrong = [row["text"] for row in rows if not is_right(row)]
    print(f"{len(rows) - len(wrong)} of {len(rows)} right", *wrong, sep="\n")
    assert len(wrong) <= 0.05 * len(rows)
