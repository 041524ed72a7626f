"""The next steps that a reply offers. Their words are known exactly, so that a tap is never misread."""

ACCEPT, SWAP, DETAILS, BOOK, GO_ON = "就这个", "换一个", "看详情", "一键执行", "继续安排"
CANCEL, COMMAND, LIST, GIVE_UP = "取消这次出游", "取消预订", "我的预订", "先不安排了"
YES_CANCEL, YES_SWAP, KEEP, ANY_PRICE = "确认取消", "确认预订", "保持原样", "不限预算"
ONLY = "只取消"
"""A stop's name follows."""

TIMES = ("明天下午", "明天晚上", "周六下午")
EXAMPLES = ("周六下午出去玩半天", "明天晚上找个地方吃饭")

INTENTS = {
    ACCEPT: "accept_stop",
    SWAP: "swap_stop",
    DETAILS: "show_stop_details",
    BOOK: "book_outing",
    GO_ON: "show_outing",
    CANCEL: "cancel_outing",
    COMMAND: "cancel_outing",
    LIST: "list_outings",
    "我订了什么": "list_outings",
    GIVE_UP: "drop",
    YES_CANCEL: "cancel_outing",
    YES_SWAP: "book_outing",
    KEEP: "wait",
    ANY_PRICE: "plan_outing any_price",
}
"""With the flags that follow each."""
ALWAYS_OURS = (ACCEPT, SWAP, DETAILS, BOOK, GO_ON, CANCEL)
"""Also after another skill has answered."""


def swap(name: str) -> str:
    return f"把{name}换掉"
