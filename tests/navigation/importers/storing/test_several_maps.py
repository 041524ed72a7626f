"""Cuts of one map that overlap, and several maps in one import."""

from itertools import chain, count

import pytest

from navigation.models import MapSource, Path, Poi
from spaces.access.staff import COMMAND_LINE
from spaces.history.reverting import revert
from spaces.models import Space
from spaces.tables.files.sources import ImportOptions, SourceFile
from spaces.tables.importing import import_files
from tests.conftest import imported
from tests.navigation.importers.graph.test_campus import distance, is_unchanged, outdoors, science
from tests.navigation.importers.plans import Plan, box
from tests.navigation.importers.survey import metres_per_degree


def avenue():
    """Twelve buildings in a row, with a second road behind the first four."""
    plan = Plan()
    for number in range(12):
        plan.way(box(number * 50, 0, number * 50 + 40, 30), building="yes", name=f"{number + 1} 号楼")
    plan.way([(x, -10) for x in range(-50, 651, 50)], highway="service")
    plan.way([(-50, -10), (-50, 35), (190, 35)], highway="service")
    return plan


def between(west, east):
    east_m, north_m = metres_per_degree(31.3)
    return 121.4 + west / east_m, 31.3 - 50 / north_m, 121.4 + east / east_m, 31.3 + 50 / north_m


@pytest.mark.parametrize("order", [1, -1])
def test_two_cuts_that_mostly_overlap_make_one_campus(load_map, ask_way, crossings, order):
    cuts = [between(-60, 435), between(195, 660)][::order]
    for cut in cuts:
        assert not any(tally.removed for tally in load_map(avenue(), bbox=cut).tables.values())
    assert distance(ask_way("1 号楼", "12 号楼"))
    assert crossings(avenue()) == []
    assert all(is_unchanged(load_map(avenue(), bbox=cut)) for cut in cuts)


def test_a_building_stays_where_the_first_map_joined_it(load_map, crossings):
    for y, ids in ((40, 100), (-15, 200)):
        plan = Plan(ids=chain(range(1, 6), count(ids)))
        plan.way(box(0, 0, 40, 30), building="yes", name="1 号楼")
        for x in range(-200, 200, 50):
            plan.way([(x, y), (x + 50, y)], highway="service")
        plan.way(box(100, y + 3, 110, y + 9), building="yes", name=f"{ids} 号楼")
        load_map(plan)
    assert MapSource.objects.count() == 2
    assert crossings(plan) == []


def both(order, shares_ids, *more):
    plans = [("in.osm", science()), ("out.osm", outdoors(shares_ids))][::order]
    return [*more, *(SourceFile(name, plan.xml()) for name, plan in plans)]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("shares_ids", [True, False])
def test_maps_in_one_import_join_up_as_previewed_and_are_undone_together(db, ask_way, order, shares_ids):
    desks = SourceFile("desks.csv", "building,name,phone\n礼堂,总台,0110\n".encode())
    files = both(order, shares_ids, desks)
    preview = import_files(files, ImportOptions(dry_run=True))
    assert not Poi.objects.exists()
    report = imported(import_files(files, expected_changes=preview.digest))
    assert (report.applied, report.public_rooms) == (True, 3)
    assert report.tables["pois"].added == Poi.objects.count()
    assert 190 < distance(ask_way("101", "礼堂")) < 280
    revert(report.change_set, COMMAND_LINE)
    assert not (Path.objects.exists() or Space.objects.filter(type="building").exists())


def test_a_fault_in_the_last_map_leaves_nothing_of_the_first(db):
    first, last = both(1, False)
    report = import_files([first, SourceFile(last.name, last.content[:-200])])
    assert [fault.file for fault in report.faults] == [last.name]
    assert not (report.applied or Poi.objects.exists())


def test_every_files_faults_are_listed_though_the_first_map_is_unreadable(db):
    first, last = both(1, False)
    desks = SourceFile("desks.csv", "building,name,hours\n礼堂,总台,看心情\n".encode())
    report = import_files([SourceFile(first.name, first.content[:-200]), last, desks])
    assert sorted(fault.file for fault in report.faults) == ["desks.csv", first.name]
    assert not (report.applied or Poi.objects.exists())
