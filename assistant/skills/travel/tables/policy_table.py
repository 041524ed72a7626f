"""The `travel_policy` table."""

from collections.abc import Hashable

from assistant.skills.travel.models import Policy
from assistant.skills.travel.models.standing_data import MAX_DAYS, MAX_HOTEL_YUAN
from assistant.skills.travel.records.travel_classes import TIER_TITLES, FlightCabin, TrainSeat
from assistant.skills.travel.tables import cells as travel_cells
from assistant.skills.travel.tables.loading import KeyedLoader, exporter
from spaces.tables.schema import Column, Table
from spaces.tables.sheets import cells
from spaces.tables.sheets.rows import Row

_SEATS = {seat.value: str(seat.label) for seat in TrainSeat}
_CABINS = {cabin.value: str(cabin.label) for cabin in FlightCabin}
_ALL = frozenset({"所有", "全部", "不限", "通用", "所有职级", "所有城市"})


class PolicyLoader(KeyedLoader[Policy]):
    def key_of(self, record: Policy) -> Hashable:
        return record.tier, record.rank

    def load_row(self, row: Row) -> None:
        policy = self.stored_or(Policy(**row.pick("tier", "rank")))
        self.put(row, policy, row.pick(*(column.name for column in COLUMNS)), key="tier")


def _tier(cell: str) -> str:
    return "" if cells.fold(cell) in _ALL else travel_cells.tier(cell)


def _rank(cell: str) -> str:
    return "" if cells.fold(cell) in _ALL else cells.identifier(cell)


COLUMNS = (
    Column(
        "tier",
        "城市等级",
        _tier,
        required=True,
        synonyms=("城市级别", "城市类别"),
        help="留空则适用于所有城市",
        choices=TIER_TITLES,
    ),
    Column("rank", "职级", _rank, required=True, synonyms=("职称",), help="留空则适用于所有职级"),
    Column(
        "hotel_per_night",
        "住宿上限",
        travel_cells.whole_number(MAX_HOTEL_YUAN, r"^[¥￥]|元?(?:[/每][晚天])?$"),
        synonyms=("住宿标准", "住宿费", "酒店标准"),
        help="每晚多少元，如 500",
    ),
    Column(
        "train_seat",
        "火车席别",
        cells.one_of(_SEATS, 高铁二等座="second", 高铁一等座="first", 高铁商务座="business"),
        synonyms=("火车", "高铁"),
        help="最高可乘的席别",
        choices=_SEATS,
    ),
    Column(
        "flight_cabin",
        "飞机舱位",
        cells.one_of(_CABINS, 商务舱="business"),
        synonyms=("飞机", "舱位"),
        help="最高可乘的舱位",
        choices=_CABINS,
    ),
    Column(
        "max_days",
        "最长天数",
        travel_cells.whole_number(MAX_DAYS, r"天$"),
        synonyms=("天数上限", "天数"),
        help="单次出差最多几天，含首尾两天",
    ),
)
POLICY = Table("travel_policy", "差旅标准", Policy, COLUMNS, PolicyLoader, exporter(Policy), order=72)
