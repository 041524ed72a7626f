"""Replies to numbered options."""

from assistant.skills.navigation.reader import vocabulary as words
from assistant.skills.navigation.reader.sentence import THAT_PLACE, THIS_PLACE, pattern

LAST = -1
LONGEST_REPLY = 30

_NUMERALS = {numeral: value for value, numeral in enumerate("一二三四五六七八九", 1)} | {"两": 2, "幺": 1}
_DIGIT = rf"(?P<digit>\d{{1,2}}|[{''.join(_NUMERALS)}])"
_LEAD = rf"(?:^|,)(?:{words.FILLER}|[我就要选择去是从那对]|选项|序号|编号)*"
_REST = rf"(?:{words.FILLER}|[了的.)]|那间|就行|好了|出发|走|怎么走)*(?=$|,|从)"
_NUMBER = pattern(
    rf"{_LEAD}(?:[第(#]?{_DIGIT}[个项条间号]?|(?P<last>最后一?[个项间]?|最?下面|后者|后一个|后面)"
    rf"|(?P<middle>中间)|头一个|最?上面|前者|前一个|前面){_REST}"
)
BARE_DIGIT = pattern(rf"{_LEAD}[1-3]{_REST},?")
_IT = rf"它|{THIS_PLACE}|{THAT_PLACE}"
_NEAREST = pattern(r"(?:最|比较)?(?<!附)近(?:一?点)?的(?!@)|^附近的|哪个最?近|就近")
_REFUSED = pattern(r"[^,]*不[要对行是]了?(?=$|,)|(?:不(?!错)|别(?!的))[是要想去选用]*(?:(?![是要选就])[^,])*")
_YES = pattern(
    rf"(?:{words.FILLER}|,)*(?:对+|是+|好|行|嗯+|可以|没错|确认|确定|正确|y|就是?(?:{_IT}|这个|那个))"
    rf"(?:{words.FILLER}|[,的了对是]|没错|{_IT})*(?=$|,|从)"
)
_NO = pattern(
    rf"(?:{words.FILLER}|,)*(?:这[几些三两]个?|上面的?|好像|也)*(?:[都全]?不(?:是|对|要)?|否|n|错了|没有(?:我要的|想要的)?|都没有"
    r"|(?:还有|有没有|有)?(?:别的|其[他它]的?|更多)(?:选项|楼)?|还有|下一[页批组]|换一[批组个]|再来几个|继续)"
    rf"(?:{words.FILLER}|[,的了吗它]|不是|这[几些]个?|我要找?的)*"
)
_DESCRIBED = pattern(
    rf"(?:{words.FILLER}|[我要选去是,])*"
    r"(?:(?P<letter>[a-z])(?:的|那个)?|(?P<words>[^,@]{1,8}?)[边侧面]?(?:的那个|那个|那间|的))[,吧啊]*"
)


def picked_number(text: str) -> int | None:
    """The option's number, or `LAST`."""
    found = _NUMBER.search(text)
    if not found:
        return None
    if digit := found["digit"]:
        return _NUMERALS.get(digit) or int(digit)
    return LAST if found["last"] else 2 if found["middle"] else 1


def affirmed(text: str) -> str:
    """Without what it turns down: of 不要第一个，要第二个 the second clause is left."""
    return _REFUSED.sub(",", text)


def turns_down_a_number(text: str) -> bool:
    return any("第" in refused for refused in _REFUSED.findall(text))


def wants_nearest(text: str) -> bool:
    return bool(_NEAREST.search(affirmed(text)))


def is_yes(text: str) -> bool:
    return bool(_YES.match(text))


def is_no(text: str) -> bool:
    return bool(_NO.fullmatch(text))


def description(text: str) -> str:
    """The B of a bare B, or the 东 of 东边那个."""
    found = _DESCRIBED.fullmatch(text)
    return (found["letter"] or found["words"]) if found else ""
