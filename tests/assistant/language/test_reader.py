import json
from dataclasses import replace

import pytest

from assistant import skill_registry
from assistant.evaluation import frozen
from assistant.language import corpus, reader
from assistant.language.reader.stored import PRETRAINED, Model
from assistant.language.spans import Kind, Span
from assistant.language.text import simplified


@pytest.fixture(scope="module")
def examples():
    return corpus.all_examples()


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_shipped_weights_know_every_label_and_are_small(language):
    model = reader.shipped_model(language)
    assert model.intents == [f"{skill}.{intent}" for intent, skill in corpus.SKILL_OF.items()]
    assert (model.states, model.roles[1:], model.flags) == tuple(
        list(corpus.LABELS[kind]) for kind in ("states", "roles", "flags")
    )
    assert sum(path.stat().st_size for path in (*reader.WEIGHTS.values(), *PRETRAINED.values())) < 10_000_000


def test_the_corpus_has_examples_of_every_label(examples):
    assert {example.intent for example in examples} == corpus.SKILL_OF.keys()
    assert {flag for example in examples for flag in example.flags} == corpus.LABELS["flags"].keys()
    assert {piece.role for example in examples for piece in example.pieces} == {"", *corpus.LABELS["roles"]}


def test_no_long_sentence_of_the_frozen_sets_is_in_the_corpus(examples):
    """Short replies, such as 好的, are bound to be in both."""
    both = [*examples, *corpus.all_examples("en")]
    written = {simplified("".join(piece.text for piece in example.pieces)) for example in both}
    lines = [line for file in frozen.FOLDER.glob("*.jsonl") for line in file.read_text("utf-8").splitlines()]
    said = {simplified(turn["say"]) for line in lines for turn in json.loads(line)["turns"]}
    assert len(lines) >= 450
    assert not {text for text in said & written if len(text) > (30 if text.isascii() else 14)}


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("去{place:to}", "x.txt:1: a heading must come first"),
        ("== walk | fresh", "x.txt:1: a heading is an intent"),
        ("== navigate | fresh\n去{place:goal}", "x.txt:2: goal is not among the roles"),
        ("== navigate | fresh\n去[to:厕所 #nearest", "x.txt:2: a bracket or a blank is not closed"),
    ],
)
def test_a_fault_in_the_corpus_is_named_by_its_line(tmp_path, lines, fault):
    (tmp_path / "x.txt").write_text(lines, "utf-8")
    with pytest.raises(ValueError, match=fault):
        list(corpus.examples_in(tmp_path / "x.txt"))


def test_training_learns_a_meaning_that_depends_on_the_state(tmp_path):
    from assistant.language.training.fitting import train

    (tmp_path / "x.txt").write_text(
        "== go_back | nav_route\n回[to:家] #step_free\n== no | trip_summary\n回家", "utf-8"
    )
    train(list(corpus.examples_in(tmp_path / "x.txt")), epochs=30).save(tmp_path / "weights.npz")

    model = Model.load(tmp_path / "weights.npz")
    walk, trip = (reader.read("回家", [], state, model) for state in ("nav_route", "trip_summary"))
    assert (walk.intent, [part.words for part in walk.of("to")], walk.flags) == (
        "go_back",
        ["家"],
        {"step_free"},
    )
    assert (trip.intent, trip.parts, trip.flags) == ("no", (), set())


def test_a_wording_that_was_read_before_gets_its_own_places_and_state():
    def read(start, goal, state="fresh"):
        text = f"从{start}到{goal}怎么走"
        spans = [Span(Kind.PLACE, text.index(it), text.index(it) + len(it), True) for it in (start, goal)]
        reading = reader.read(text, spans, state)
        return [part.words for part in (*reading.of("from"), *reading.of("to"))], reading.confidence

    first, second = read("西门", "图书馆"), read("第一食堂", "东门")

    assert (first[0], second[0]) == (["西门", "图书馆"], ["第一食堂", "东门"])
    assert first[1] == second[1] != read("西门", "图书馆", "trip_summary")[1]


def test_no_tool_is_given_the_message(whole_demo, chat, monkeypatch):
    given = {}

    def watched(skill, tool):
        def run(turn, **arguments):
            given[skill.name] = turn.text, turn.reading
            return tool(turn, **arguments)

        return run

    skills = [
        replace(skill, tools={name: watched(skill, tool) for name, tool in skill.tools.items()})
        for skill in skill_registry.installed_skills()
    ]
    monkeypatch.setattr(skill_registry, "installed_skills", lambda: skills)

    assert [chat().say(skill.example)["skill"] for skill in skills] == [skill.name for skill in skills]
    assert given == dict.fromkeys(("navigation", "outing", "travel"), ("", None))
