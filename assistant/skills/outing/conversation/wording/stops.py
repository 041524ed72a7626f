"""A card, its details and the timeline."""

from collections.abc import Sequence
from decimal import Decimal

from assistant.markdown import link, plain
from assistant.skills.outing.conversation.wording.buttons import ACCEPT, BOOK, DETAILS, SWAP
from assistant.skills.outing.conversation.wording.terms import hours, listed, yuan
from assistant.skills.outing.planning.results import Reason
from assistant.skills.outing.planning.rules import total_of
from assistant.skills.outing.planning.values import (
    DELIVERY,
    DIETS,
    SCENES,
    SEGMENTS,
    Constraints,
    Stop,
    Venue,
)
from assistant.skills.outing.records.catalogue import Details
from navigation.routing.instructions.wording import spaced
from spaces.context import Context
from spaces.links import map_url

MOST_REASONS = MOST_REVIEWS = 3
INVENTED = "标有“虚构”的场所是演示数据，现实中并不存在。"
NO_MONEY = "预订不收取任何费用，金额只是预估，到场后自行支付。"
CARD_PROMPT = f"可以说“{ACCEPT}”“{SWAP}”“{DETAILS}”，或者直接说想怎么改。"
READY_PROMPT = f"还没有预订。说“{BOOK}”我就逐站订好；想调整也可以直接说。"
NOT_BOOKED_YET = "还有没确认的环节，我先按最合适的排好了，请过目。"
CHANGED_SINCE = "情况有变化，行程和刚才看到的不一样了，所以还没有预订。"
LEANINGS = {"cheaper": "更便宜", "nearer": "更近", "better": "评分更高"}


def name_of(venue: Venue) -> str:
    return marked(venue.name, venue.is_invented)


def marked(name: str, is_invented: bool) -> str:
    return plain(name) + "（虚构）" * is_invented


def price(cost: Decimal, party: int) -> str:
    if not cost:
        return "免费"
    return yuan(cost) if party == 1 else f"人均 {yuan(cost / party)}，共 {yuan(cost)}"


def walk(context: Context, from_poi: str, to_poi: str, minutes: int, step_free: bool) -> str:
    url = map_url(context, from_poi=from_poi, to_poi=to_poi, accessible=step_free)
    return f"{f'步行约 {minutes} 分钟' if minutes else '就在原地'}，{link('在地图中打开', url)}"


def walk_from(start: str, name: str, way: str) -> str:
    return spaced(spaced("从", plain(start)), f"到**{name}**：{way or '没有找到那时能走的路线'}。")


def way_to(context: Context, stop: Stop, constraints: Constraints) -> str:
    if stop.venue.kind == DELIVERY:
        return "送到大家所在的地方，不用走"
    return walk(context, stop.from_poi_id, stop.poi_id, stop.walk_minutes, constraints.step_free)


def reasons(stop: Stop, why: Sequence[Reason]) -> str:
    def worded(reason: Reason) -> str:
        return {
            "wanted": f"有想要的{listed(reason.words)}",
            "scene": f"适合{listed([SCENES.get(word, word) for word in reason.words])}出行",
            "children": "专为这个年龄的孩子准备",
            "diet": f"能满足{listed([DIETS.get(word, word) for word in reason.words])}的要求",
            "near": "离得近",
            "rating": f"评分 {stop.venue.rating:g}",
            "liked": f"和选过的一样是{listed(reason.words)}类",
            "cheap": "价格实惠",
            "no_queue": "不用排队",
            "meal_time": "正赶上饭点",
        }.get(reason.code, "")

    return "，".join(filter(None, map(worded, why[:MOST_REASONS]))) or "时间、路程和花费都符合条件"


def card(context: Context, stop: Stop, constraints: Constraints, why: Sequence[Reason], origin: str) -> str:
    queue = f"（之前约需排队 {stop.queue_minutes} 分钟）" if stop.queue_minutes else ""
    way = way_to(context, stop, constraints)
    since = (
        ""
        if stop.venue.kind == DELIVERY or not (stop.walk_minutes and origin)
        else spaced("从", plain(origin))
    )
    return "\n".join(
        [
            f"### {SEGMENTS[stop.venue.segment]}：{name_of(stop.venue)}",
            f"- 时间：{hours(stop.starts_at, stop.ends_at)}{queue}",
            f"- 花费：{price(stop.cost, constraints.party)}",
            f"- 路程：{spaced(since, way) if since else way}",
            f"- 理由：{reasons(stop, why)}",
        ]
    )


def leaves_out(segments: Sequence[str]) -> str:
    return f"按现在的时间和预算，后面排不下{'和'.join(SEGMENTS[each] for each in segments)}了。"


def timeline(context: Context, title: str, stops: Sequence[Stop], constraints: Constraints) -> str:
    lines = [
        f"- **{hours(stop.starts_at, stop.ends_at)} {name_of(stop.venue)}** "
        f"{price(stop.cost, constraints.party)}；{way_to(context, stop, constraints)}"
        for stop in stops
    ]
    return "\n".join([f"{title}\n", *lines]) if stops else ""


def total(stops: Sequence[Stop], party: int) -> str:
    return f"合计：{price(total_of(stops), party)}。"


def details(venue: Venue, found: Details, queue_minutes: int | None = None) -> list[str]:
    queue = f"，目前排队约 {queue_minutes} 分钟" if queue_minutes else "，目前不用排队" * (queue_minutes == 0)
    ages = f"适合 {venue.min_age} 岁以上。" if venue.min_age else ""
    opening = plain(found.hours) or "全天"
    sections = {
        "套餐": [
            f"「{plain(p.name)}」{yuan(p.price)}{'，' * bool(p.description)}{plain(p.description)}"
            for p in found.packages
        ],
        "评价": [
            f"“{plain(review.text)}”" + (f"（{review.rating:g} 分）" if review.rating else "")
            for review in found.reviews[:MOST_REVIEWS]
        ],
    }
    return [
        f"简介：{plain(found.summary)}" if found.summary else "",
        f"位置：{plain(found.location)}，营业时间 {opening}，评分 {_rating(venue)}{queue}。{ages}",
        *(
            "\n".join([f"**{title}**\n", *(f"- {line}" for line in lines)]) if lines else f"**{title}**：暂无"
            for title, lines in sections.items()
        ),
        f"**小贴士**：{'；'.join(map(plain, found.tips)) or '暂无'}",
    ]


def _rating(venue: Venue) -> str:
    return f"{venue.rating:g}" if venue.is_rated else "暂无"


def alternatives(stops: Sequence[Stop], party: int) -> str:
    lines = [
        f"{number}. {name_of(stop.venue)}：{stop.starts_at:%H:%M} 开始，{price(stop.cost, party)}，"
        + ("配送" if stop.venue.kind == DELIVERY else f"步行 {stop.walk_minutes} 分钟")
        + f"，评分 {_rating(stop.venue)}"
        for number, stop in enumerate(stops, 1)
    ]
    return "\n".join(["**备选**（说序号或名字就能换）\n", *lines]) if stops else "**备选**：暂无"


def explanation(stop: Stop, why: Sequence[Reason]) -> str:
    method = "我是在排得下的去处里，按路程、评分和合适程度挑的。"
    return f"推荐{name_of(stop.venue)}的理由：{reasons(stop, why)}。{method}"


def accepted(stop: Stop) -> str:
    return f"好，{SEGMENTS[stop.venue.segment]}就定{name_of(stop.venue)}。"


def rejected(name: str) -> str:
    return f"好，不去{plain(name)}了。"


def brought_back(name: str) -> str:
    return f"好，换回{plain(name)}。"


def skipped(segments: Sequence[str]) -> str:
    return f"好，不安排{'和'.join(SEGMENTS[each] for each in segments)}了。"


def leaned(leaning: str, is_found: bool) -> str:
    return (
        f"换了一个{LEANINGS[leaning]}的。"
        if is_found
        else f"符合条件的去处里没有{LEANINGS[leaning]}的了，先保留这个。"
    )


def not_an_option(count: int) -> str:
    return f"备选只有 {count} 个，请重新选。" if count else "现在没有可选的备选。"


def no_longer_fits(name: str) -> str:
    return f"{plain(name)}现在排不进去了。"
