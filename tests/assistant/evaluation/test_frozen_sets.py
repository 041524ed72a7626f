import pytest

from assistant.evaluation import frozen

# A little under the figures in docs/operate/evaluation.md, since another processor may round differently.
LEAST_RIGHT, MOST_CONFIDENTLY_WRONG = 0.89, 0.06
SIZES = {"navigation": 150, "outing": 150, "travel": 150, "english": 150, "classes": 100}


@pytest.mark.parametrize(("name", "size"), SIZES.items())
def test_the_reader_keeps_its_score(whole_demo, evaluate, name, size):
    """Only totals are compared, so that a failure shows no sentence to tune on."""
    lines = (frozen.FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()
    result = evaluate(*lines, mode="rules", warm_up=False)
    total, share = result["dialogues"]["total"], result["dialogues"]["share"]
    confidently_wrong = result["confidently_wrong_dialogues"] / total
    assert total >= size
    assert share >= LEAST_RIGHT
    assert confidently_wrong <= MOST_CONFIDENTLY_WRONG
