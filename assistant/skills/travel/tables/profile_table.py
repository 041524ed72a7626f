"""The `travel_profiles` table."""

from collections.abc import Hashable

from assistant.skills.travel.models import Policy, Profile
from assistant.skills.travel.models.standing_data import OWN_APPROVER
from assistant.skills.travel.tables import cells as travel_cells
from assistant.skills.travel.tables.city_tables import warn_of_unknown_cities
from assistant.skills.travel.tables.loading import KeyedLoader, exporter
from spaces.tables.schema import Column, Table
from spaces.tables.sheets import cells
from spaces.tables.sheets.rows import Row, RowFault


class ProfileLoader(KeyedLoader[Profile]):
    def key_of(self, record: Profile) -> Hashable:
        return record.user

    def load_row(self, row: Row) -> None:
        profile = self.stored_or(Profile(user=row.need("user")))
        if row.get("approver") == profile.user:
            raise RowFault("approver", OWN_APPROVER.rstrip("。"))
        self.put(row, profile, row.pick(*(column.name for column in COLUMNS)), key="user")
        warn_of_unknown_cities(self, row, "base_city")

    def review(self) -> None:
        if not self.loaded:
            return
        ids = dict(Profile.objects.values_list("name", "user"))
        users = set(Profile.objects.values_list("user", flat=True))
        ranks = set(Policy.objects.exclude(rank="").values_list("rank", flat=True))
        for row, _ in self.loaded:
            approver = row.get("approver")
            if approver and approver in ids and approver not in users:
                self.warn(row, "approver", f"“{approver}”像是姓名，这里要填用户ID，如 {ids[approver]}")
        if ranks and (others := {row.get("rank") for row, _ in self.loaded} - ranks - {""}):
            self.run.report.note(f"这些职级没有单独的差旅标准，按通用标准执行：{'、'.join(sorted(others))}")


COLUMNS = (
    Column(
        "user",
        "用户ID",
        travel_cells.user_id,
        required=True,
        synonyms=("user_id", "工号", "教工号", "职工号", "账号"),
        help="登录用的工号或账号；以 0 开头的请把这一列设为“文本”",
    ),
    Column("name", "姓名", help="给审批人看的称呼"),
    Column(
        "base_city",
        "常驻城市",
        travel_cells.city,
        required=True,  # or a room list that names its occupants would pass for this table
        synonyms=("常驻地", "工作城市"),
        help="默认的出发城市",
    ),
    Column("phone", "电话", cells.identifier, synonyms=("手机", "手机号", "联系电话"), help="手机或座机"),
    Column("email", "邮箱", travel_cells.email, synonyms=("电子邮箱", "邮件"), help="用来接收审批通知"),
    Column("rank", "职级", cells.identifier, synonyms=("职称",), help="与差旅标准里的职级写法一致"),
    Column(
        "approver",
        "审批人ID",
        travel_cells.user_id,
        synonyms=("审批人工号", "approver_id", "审批人"),
        help="审批人的用户ID；留空则由任何一位差旅审批人处理",
    ),
)
PROFILES = Table("travel_profiles", "差旅档案", Profile, COLUMNS, ProfileLoader, exporter(Profile), order=73)
