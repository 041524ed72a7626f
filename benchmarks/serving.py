"""Resolve, route and chat over HTTP, beside an empty authenticated view on the same server."""

from statistics import median

from benchmarks.between_periods import between_periods
from benchmarks.traffic import Load, Site, options, served, verdict

KINDS = ("empty", "resolve", "route", "chat", "long_chat")
CONNECTIONS = 16
ROUNDS_ALONE, REQUESTS_ALONE = 60, 50
AT_LEAST_OF_EMPTY, CHAT_AT_MOST = 0.7, 2.5
RUSH, RUSH_CONNECTIONS = "resolve resolve route chat", 64


def alone_in_turn(site: Site) -> list[dict[str, float]]:
    """A shared machine's speed can double within seconds, so kinds are compared within one short round."""
    return [{kind: site.latency_alone(kind, REQUESTS_ALONE) for kind in KINDS} for _ in range(ROUNDS_ALONE)]


def in_turn(site: Site, connections: int, rounds: int) -> dict[str, Load]:
    """Short rounds, so that whatever else the machine does falls on every kind alike."""
    runs = [{kind: site.load(kind, connections, seconds=2) for kind in KINDS} for _ in range(rounds)]
    assert not any(load.errors for run in runs for load in run.values()), runs
    return {kind: Load(*map(median, zip(*(run[kind] for run in runs), strict=True))) for kind in KINDS}


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--rush", type=int, default=60, metavar="SECONDS", help="0 leaves the rush out")
    parser.add_argument("--between-periods", action="store_true", help="only the rush of a real timetable")
    given = parser.parse_args()
    with served(given) as site:
        if given.between_periods:
            between_periods(site)
            return
        alone, busy = alone_in_turn(site), in_turn(site, CONNECTIONS, given.rounds)
        for kind in KINDS:
            share = busy[kind].per_second / busy["empty"].per_second
            judged = verdict(share >= AT_LEAST_OF_EMPTY) if kind in ("resolve", "route") else ""
            print(
                f"{kind:9} {median(it[kind] for it in alone):5.2f} ms alone   "
                f"{busy[kind].per_second:6.0f}/s with {CONNECTIONS} clients, {share:4.0%} of empty  {judged}"
            )
        for kind, title in (("chat", "A chat turn"), ("long_chat", "One in a wording that is not kept")):
            times = median(it[kind] / it["route"] for it in alone)
            print(f"{title} takes {times:.2f} times a route  {verdict(times <= CHAT_AT_MOST)}")
        if given.rush:
            rush = site.load(RUSH, RUSH_CONNECTIONS, given.rush)
            print(
                f"{RUSH} on {RUSH_CONNECTIONS} connections for {given.rush} s: {rush.per_second:.0f}/s, "
                f"median {rush.median_ms:.0f} ms, p99 {rush.p99_ms:.0f} ms, {rush.errors} errors"
            )


if __name__ == "__main__":
    main()
