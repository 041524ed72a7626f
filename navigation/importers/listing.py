"""Names and counts as an import's report gives them."""

_MOST_LISTED = 20


def listed(names: list[str]) -> str:
    return "、".join(names[:_MOST_LISTED]) + (" 等" if len(names) > _MOST_LISTED else "")


def counts(found: dict[str, int]) -> str:
    return "，".join(f"{what} {count} 处" for what, count in found.items() if count)
