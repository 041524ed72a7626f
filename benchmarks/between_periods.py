"""The rush between two periods: students ask the way from the room that they leave to their next one."""

import random
import time
from statistics import median

from benchmarks.generated_term import TIMETABLE, Term, user_of
from benchmarks.traffic import Site, verdict

AT_LEAST_OF_EMPTY = 0.8
AFTER_PERIOD, CONNECTIONS = 2, 16
REQUESTS_A_TURN = 500


def _in_turn(site: Site, *kinds: list[str]) -> list[float]:
    """Each kind's answers a second. Turns are short, since the machine's pace keeps changing."""
    count, seconds = len(kinds[0]), [0.0] * len(kinds)
    turns = max(count // REQUESTS_A_TURN, 1)
    for turn in range(turns):
        for number, lines in enumerate(kinds):
            sent = lines[turn * count // turns : (turn + 1) * count // turns]
            seconds[number] += len(sent) / site.send_once(sent, CONNECTIONS)
    return [count / spent for spent in seconds]


def between_periods(site: Site) -> None:
    """One round for each weekday. Every request has its own student's token, the empty view's too."""
    if not TIMETABLE.exists():
        print(f"The rush between two periods needs {TIMETABLE}")
        return
    term = Term(site.buildings)
    tables, began = term.write(site.home / "term"), time.monotonic()
    site.zhilu("import_campus", str(tables))
    print(f"Imported {sum(map(len, term.taken)):,} enrolments in {time.monotonic() - began:.0f} s")
    shares: dict[str, list[float]] = {"first": [], "again": [], "lesson": []}
    days = [list(term.walks(weekday, AFTER_PERIOD)) for weekday in range(5)]
    students = sorted({student for walks in days for student, _, _ in walks})
    token_of = dict(zip(students, site.tokens_for("student", [*map(user_of, students)]), strict=True))
    for weekday, walks in enumerate(days):
        random.Random(weekday).shuffle(walks)
        tokens = [token_of[student] for student, _, _ in walks]
        paths = {
            "empty": ["/api/v1/empty"] * len(walks),
            "route": [
                f"/api/v1/routes/plan?from_poi_id={a.poi_id}&to_poi_id={b.poi_id}" for _, a, b in walks
            ],
            "lesson": [f"/api/v1/lessons/next?from_poi_id={start.poi_id}" for _, start, _ in walks],
        }
        asked = {
            kind: [f"{token}\t{path}\t" for token, path in zip(tokens, each, strict=True)]
            for kind, each in paths.items()
        }
        site.send_once(asked["empty"], CONNECTIONS)  # so that no kind pays for reading the tokens
        empty, first = _in_turn(site, asked["empty"], asked["route"])
        later, again, lesson = _in_turn(site, asked["empty"], asked["route"], asked["lesson"])
        shares["first"].append(first / empty)
        shares["again"].append(again / later)
        shares["lesson"].append(lesson / later)
        print(
            f"Day {weekday + 1}: {len(walks)} students on {len(set(paths['route']))} routes; "
            f"empty {empty:.0f}/s, route {first:.0f}/s ({first / empty:.0%}); "
            f"then empty {later:.0f}/s, the route again {again:.0f}/s, next lesson {lesson:.0f}/s"
        )
    for kind, title in (("first", "A route, in a rush not seen before"), ("again", "In the same rush again")):
        share = median(shares[kind])
        print(f"{title}: {share:.0%} of empty  {verdict(share >= AT_LEAST_OF_EMPTY)}")
    print(f"The next lesson with its walk: {median(shares['lesson']):.0%} of empty")
