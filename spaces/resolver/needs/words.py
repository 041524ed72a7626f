"""Everyday words for deeds and for the things that they are done to, in Chinese and English.

The patterns are for normalised text, in which 一卡通 is 1卡通 and only Latin words and clauses are spaced.
The needs that a kind of place serves, such as 看病 and 快递, come from `words/everyday_needs.py`.
"""

import re
from enum import StrEnum, auto

from spaces.resolver.words.everyday_needs import NEEDS


class Deed(StrEnum):
    HANDLE = auto()
    """办理, which says little about what is done."""
    ISSUE = auto()
    PRINT = auto()
    COPY = auto()
    SCAN = auto()
    REPLACE = auto()
    REPORT_LOSS = auto()
    LOST = auto()
    FOUND = auto()
    UNBLOCK = auto()
    TOP_UP = auto()
    COLLECT = auto()
    SEND = auto()
    STORE = auto()
    BORROW = auto()
    RENEW = auto()
    RETURN = auto()
    BUY = auto()
    SELL = auto()
    PAY = auto()
    CANCEL = auto()
    REPAIR = auto()
    BROKEN = auto()
    CONSULT = auto()
    BOOK = auto()
    CHANGE = auto()
    MEASURE = auto()


def pattern(alternatives: str) -> re.Pattern[str]:
    """It begins and ends nowhere inside a Latin word or a number."""
    edge = r"(?:(?<![a-z])|(?![a-z]))(?:(?<!\d)|(?!\d))"
    return re.compile(f"{edge}(?:{alternatives}){edge}")


_DEED_WORDS = {
    Deed.HANDLE: "办理|申请|申办|登记|(?<![么咋样举主])办(?![公法事])|弄|搞|apply(?: for)?|get(?! to)|obtain",
    Deed.ISSUE: "开具|出具|(?<![离打公召])开(?![门放学会车始着馆业水到的])|issued?",
    Deed.PRINT: "打印|打(?=.{0,6}(?:单|证明|论文|文件|材料|资料))|print(?:ed|ing)?(?: out)?",
    Deed.COPY: "复印|影印|photocop(?:y|ies|ying)|(?<!a )copy|make (?:a copy|copies)",
    Deed.SCAN: "扫描|scan(?:ned|ning)?",
    Deed.REPLACE: "补办|补领|补换|重办|重新办理?|更换|换发|补(?![习课考贴助充])|换|"
    "replace(?:d|ment)?|replacing|reissued?|(?:get )?a new",
    Deed.REPORT_LOSS: "挂失|报失|冻结|挂个失|freeze|block|report",
    Deed.LOST: "丢失|遗失|[弄搞]丢|不见|找不[到着]|(?<=[卡证])[掉没](?=了)|丢|掉(?=了)|lost|missing|stolen",
    Deed.FOUND: "[捡拾]到?|found",
    Deed.UNBLOCK: "解挂|解冻|解除挂失|取消挂失|unfreeze|unblock",
    Deed.TOP_UP: "[充冲][点个]?[值钱]|圈存|没钱|余额不足|充(?!电)|top(?: \\w+){0,3} up|topup|recharge|reload|"
    "(?:add|put|load) (?:money|credit|funds)",
    Deed.COLLECT: "领取|收取|自提|收发|收寄|寄取|存取|(?<![录争])取(?!消)|拿|领(?![导带])|收(?![费到据入])|"
    "pick(?:ing)?(?: \\w+){0,3} up|pickup|collect(?:ion)?|fetch|receive",
    Deed.SEND: "邮寄|寄送|寄出|收发|收寄|寄取|寄(?![存放])|(?<![出沙理头批])发(?![票烧现放生热])|"
    "send(?:ing)?|ship|post|mail(?= )|drop off",
    Deed.STORE: "寄存|存放|寄放|存取|存(?![折在])|放(?=.{0,2}(?:包|行李))|store|leave|deposit",
    Deed.BORROW: "借阅|借用|租借|租用|租赁|外借|借还|(?<!续)借(?![过口])|租|"
    "borrow(?:ing)?|rent|hire|check out",
    Deed.RENEW: "续借|续期|延期|续签|续|renew(?:al)?|extend|extension",
    Deed.RETURN: "归还|退还|交还|借还|还(?![有是能要可想得没在会需好不行开给来])|return(?:ing)?|give back",
    Deed.BUY: "购买|选购|订购|出售|销售|(?<=[哪里儿有方])卖|买|buy|purchase",
    Deed.SELL: "回收|(?<![哪里儿有方外])卖|sell",
    Deed.PAY: "缴纳|交纳|支付|缴费|交费|补[交缴]|缴|(?<!公)交(?![通流换])|付|pay(?:ing|ment)?",
    Deed.CANCEL: "注销|取消|撤销|退(?![休还])|cancel|refund",
    Deed.REPAIR: "维修|修理|报修|(?<![选必辅进自])修(?!改)|repair(?:ed)?|fix(?:ed)?",
    Deed.BROKEN: "坏|消磁|刷不[了出上]|不能用|用不了|broken?|damaged|not working",
    Deed.CONSULT: "查阅|查询|查看|咨询|阅览|(?<![检调审])查|看(?![病医看])|consult|read|look up",
    Deed.BOOK: "预约|预订|预定|reserve",
    Deed.CHANGE: "修改|变更|更改|重置|改|change|reset",
    Deed.MEASURE: "测量|检测|测(?!试)|量(?=.{0,2}(?:血|体))|量$|measure",
}
DEEDS = {deed: pattern(words) for deed, words in _DEED_WORDS.items()}

SERVED_BY: dict[Deed, set[Deed]] = {
    Deed.HANDLE: {Deed.ISSUE, Deed.PRINT, Deed.REPLACE, Deed.COLLECT, Deed.BOOK, Deed.BUY, Deed.PAY},
    Deed.ISSUE: {Deed.HANDLE, Deed.PRINT},
    Deed.PRINT: {Deed.HANDLE, Deed.ISSUE},
    Deed.REPLACE: {Deed.HANDLE},
    Deed.LOST: {Deed.REPLACE, Deed.REPORT_LOSS},
    Deed.BROKEN: {Deed.REPLACE, Deed.REPAIR},
    Deed.COLLECT: {Deed.HANDLE, Deed.ISSUE, Deed.PRINT},
    Deed.BUY: {Deed.ISSUE},
    Deed.PAY: {Deed.TOP_UP},
    Deed.TOP_UP: {Deed.PAY},
    Deed.BOOK: {Deed.HANDLE, Deed.BORROW},
    Deed.BORROW: {Deed.BOOK},
    Deed.CONSULT: {Deed.HANDLE, Deed.PRINT},
}
"""The other deeds of a service that give what is asked for. A deed that is not listed is another need."""

STANDS_ALONE = frozenset({Deed.PRINT, Deed.COPY, Deed.SCAN, Deed.REPAIR})
"""A service of just this deed is done to whatever one brings."""

_BELONGINGS = "东西|物品|钱包|手机|钥匙|耳机|雨伞|伞|水杯|书包|眼镜|电脑"
_BELONGINGS_EN = "wallet|phone|keys?|bag|umbrella|laptop|glasses|something|backpack"
_COSTS = "发票|票据|差旅费|车票|费用"
_ERRANDS = (
    f"报销|报个?[账帐]|(?:{_COSTS}).{{0,8}}报(?![名到修警告])|报.{{0,3}}(?:{_COSTS})|"
    "reimburse(?:d|ments?)?|expense claims?|claim(?: \\w+){0,2} expenses",
    f"失物招领|失物认领|招领|失物|寻物|[捡拾]到|捡了|(?:{_BELONGINGS}).{{0,2}}(?:丢|掉了|不见|找不到|[忘掉]在|落)|"
    f"丢了?的?(?:{_BELONGINGS})|lost (?:and )?found|lost (?:property|items?|things)|"
    f"lost (?:my |a )?(?:{_BELONGINGS_EN})|(?:left|forgot) my (?:{_BELONGINGS_EN})",
    "心理咨询|心理辅导|心理疏导|心理医生|counsell?ing|counsell?or",
    "理个?发|剪个?头发?|haircut|hair cut",
    "体检|健康检查|health check|physical exam|medical exam",
    "盖个?章|用印|盖公章|stamp(?:ed)?",
    "洗衣服?|laundry",
    "(?:住宿|住宿地|临时住宿)登记|(?:accommodation|residence|police) registration|"
    "register (?:my (?:address|accommodation|residence)|with the police)",
    "(?:外币|货币)兑换|兑换外币|换汇|换外币|currency exchange|(?:ex)?change (?:money|currency)",
    "银行开户|open(?:ing)? a bank account",
    "新生报到|入学报到|报到注册|register as a new student|new student registration",
    "疫苗接种|接种疫苗|打疫苗|vaccinat(?:ions?|ed)",
    "选课|course (?:selection|registration)|(?:register|sign up) for (?:a )?(?:courses?|class(?:es)?)",
    "就业(?:指导|咨询)|careers? (?:advice|guidance)",
    "退宿|move out of (?:my |the )?dorm(?:itory)?",
)
_THINGS = (
    "校园1卡通|校园卡|1卡通|饭卡|餐卡|学生卡|校卡|"
    "(?:campus|student|meal|canteen|university|campus id) cards?",
    "学生证|student id(?: card)?",
    "在读证明|在学证明|学籍证明|在校证明|enroll?ment (?:certificate|letter|verification)|"
    "(?:certificate|proof|letter) of (?:enroll?ment|study|student status)|student (?:status )?certificate|"
    "pro(?:of|ve)(?: \\w+){0,4} student",
    "居住证明|住宿证明|(?:certificate|proof) of residence|residence certificate",
    "成绩单|成绩证明|transcripts?",
    "学杂费|学费|tuition(?: fees?)?",
    "教材|课本|教科书|textbooks?",
    "古籍|古书|善本|(?:rare|ancient) books?",
    "行李箱?|书包|背包|包|bags?|luggage|backpack",
    "正装|西装|西服|suit|formal wear",
    "雨伞|伞|umbrellas?",
    "自行车|单车|bikes?|bicycles?",
    "电脑|计算机|笔记本电脑|computer|laptop",
    "(?:车辆|机动车|汽车)(?:通行证|出入证)|车证|停车证|(?:parking|vehicle|car) (?:permit|pass)",
    "日用品|生活用品|牙[膏刷]|洗发水|纸巾|毛巾|daily necessities|toiletries|groceries"
    "|shampoo|tooth(?:paste|brush)|tissues|towels?",
    "咖啡|coffee",
    "签证|visas?",
    "居留许可证?|居留证件?|residen(?:ce|cy|t) permits?",
    "工作许可证?|work permits?",
    "护照|passports?",
    "邀请函|邀请信|invitation letters?|letters? of invitation",
    "在职证明|工作证明|employment (?:certificate|letter)|(?:certificate|proof) of employment",
    "收入证明|income certificate|(?:certificate|proof) of income",
    "工资单|工资条|pay ?slips?",
    "工作证|教工证|staff (?:id card|id|card)",
    "毕业证书?|diplomas?|graduation certificates?",
    "学位证书?|degree certificates?",
    "奖学金|scholarships?",
    "医疗保险|医保(?!卡)|(?:health|medical) insurance",
    "银行卡|(?:bank|debit) cards?",
    "手机卡|电话卡|sim卡|sim(?: cards?)?",
    "借书证|借阅证|读者证|library cards?",
    "门禁卡|(?:access|door|key) cards?",
    "住宿费|(?:accommodation|housing|dorm(?:itory)?) fees?",
    "宿舍|寝室|dorm(?:itory)?",
    "校园网|网络|wifi|wi fi|internet",
    "密码|password",
    "电费|electricity(?: bill)?",
)
_EVERYDAY = [need for need in NEEDS.values() if need.pattern]
ERRANDS = tuple(map(pattern, (*_ERRANDS, *(need.pattern for need in _EVERYDAY if not need.with_a_deed))))
"""Needs that are whole without another deed."""
THINGS = tuple(map(pattern, (*_THINGS, *(need.pattern for need in _EVERYDAY if need.with_a_deed))))
IN_PASSING = frozenset(pattern(need.pattern) for need in _EVERYDAY if need.is_said_in_passing)

FILLER = pattern(
    "请问|问1?下|[1一]下|[1这那]?[个张份本些点杯套把]|怎么[走办样]?|如何|咋|哪[里儿个边]?|什么|地方|地点|"
    "(?<=卡)[里上]面?|可以|应该|需要|想要|学校|校内|附近|最近|现在|今天|明天|几点|时候|电话|业务|服务|手续|事情?|相关|"
    "[我你您咱的了吗呢啊吧呀哈嘛去到在找想要能该得给帮带有是和或与及谁啥往从把被走请啦哦哇]|[不没]$| |"
    "i|m|my|a|an|the|to|do|can|could|should|where|how|what|is|are|s|go|need|want|would|like|please|for|of|on|"
    "campus|me|some|and|or|at|in|it|from|there|place|office|services?|have|nearest"
)
"""Words around a need that say nothing about which need it is."""

ANOTHER_THING = re.compile(
    "[明柜机员车箱店馆室厅站包费套架院法记]|服务[中站]|中心|标准|政策|额度|比例"
    "| (?:cent(?:er|re)|station|room)"
)
"""After a word, these make it part of another: 居住证明 is no 居住证, nor 图书馆 a 图书."""
