"""What tells the words of a sentence from those of a name. None of it decides what a message asks for."""

import re

VEHICLE = r"出租车?|计程车|的士|网约车|滴滴|地铁|公交车?|巴士|大巴|校车|班车|摆渡车|自行车|单车|电动车|电瓶车"
TRANSPORT = rf"(?:乘坐|[坐乘搭打骑做叫])?个?(?:{VEHICLE})|[打开骑驾坐乘叫](?:个|辆|下)?车|打的|骑行|自驾"

WAY_QUESTION = (
    r"(?:怎么样?|怎样|如何|咋样?)(?:才能|才|能|可以)?(?:走|去(?![除掉])|到|过去|前往|导航|回(?![事复答应])|上去|下去|找)"
    r"|[往朝从走]哪(?:里|儿|边|个方向|条路)?(?:走|过?去|上去)|走哪|导航(?!系统|软件|功能)|导个航|带路|指路|指个路|问个?路|路线|线路|的路(?![上由])"
    r"|走法|带我们?|领我|多远|远不远|远吗|近吗|走多久|走几分钟|走多长"
)
WHERE = (
    r"[在再]哪(?:里|儿|边|块|个位置|个地方|个方向)?(?=$|[,啊呀呢哈哦啦嘞来你您能可知吗么不我亲请谢])"
    r"|在什么(?:地方|位置)|在啥地方|(?:位于|在)何处|位于哪[里儿]?|在?(?:第?几|哪一?)[楼层]|在?哪一?[栋幢座个]楼?|的?(?:具体)?位置"
)
HOW_LONG = r"多久|[耗用]时|脚程|几分钟|多少分钟|多长时间|多少米|来得及|赶得上|能赶?到(?=[吗么不])"
NEAREST = r"(?:离我们?|就)?最近的?(?:一个)?|就近的?|附近的?|周围的?|周边的?|旁边的?|沿途的?"
GOES_BACK = re.compile(r"[回返反倒]|原路|来时|[调掉]个|对调|back|return|revers|other way")
IN_THERE = re.compile(r"(?:里面?)?(?:[哪能有]|可以)")
"""After a building, a question about what it holds: 图书馆哪里能打印."""
THIS_BUILDING = r"[这本同]一?(?:[栋幢座个]?楼层?|[栋幢]|层楼?)|(?:this|same) (?:building|floor)"

CORRECTION = (
    r"[说打记搞弄写输看讲]错|说反|错了|不对|口误|不不|[哦啊呃噢嗯]不|(?:^|,)不是?(?=,)"
    r"|我是说|我说的是|应该是|其实是|更正"
)
CHANGE = r"改[成为到去在从]?|换[成为到去]?|还是|算了"

FILLER = (
    r"你好|您好|请问|请教|麻烦|劳驾|打扰|不好意思|抱歉|对不起|谢谢|多谢|好的|对了|那个|这个|那么|就是说?|然后|接下来|接着"
    r"|我们|咱们|帮忙|告诉|知道|晓得|了解|究竟|感谢|想问|问问|查查|看看|搜索|查询|查找|[搜看]一?下|一下|一趟|这会儿?|现在|目前|马上|等会儿?|待会儿?|一会儿?|等下|今天|明天|后天"
    r"|[上中下]午|早上|晚上|如果|要是|的话|应该|打算|准备|需要|可以|能不能|直接|大概|助手|小助手|所以|顺[便路道]|到底|具体|刚才|老师好"
    r"|[嗯呃额啊哦噢唉哎诶喂嗨哈呀吧呢嘛啦呗喔]"
)
"""What can be left out wherever it stands."""

ERRAND = (
    r"[上下有讲听][完了]?课|[开散][完了]?会|参加|办事|监考|考试|吃饭|上班|[找见等接]人|占座|面试|体检"
    r"|赶时间|着?急|赶紧|快(?![递餐印])点?|最快"
)
PLACE_ENDING = (
    r"中心|基地|公寓|宿舍|大厦|校区|园区|大学|银行|邮局|超市|工坊|空间|之家|[东西南北正后侧校大号]门|[出入路]口"
    r"|[网书水酒]吧|[楼馆室厅堂院店苑斋阁厦栋]|园(?![卡网])|(?<![现开一这那考会散有])场|(?<!网)站"
)
WEAK_ENDING = (
    r"(?<=报到)处|(?<![好坏到长短用相])处|(?<![平后电一])台|(?<![全一这那内外])部"
    r"|(?<![时期之中一这那房])间|[所房亭湖桥塔池科廊]"
)
"""Ends a place's name, but also stands inside many other words."""

# Shops and compounds are named with characters that seldom serve as verbs or grammar: 星巴克, but 还书.
_VERBS = (
    "动拜办帮报背比毕避变补擦猜采参测查拆尝唱抄吵乘吃冲抽出穿吹存搭答打带待等点订丢懂读锻堆蹲躲发翻访"
    "放飞逛复改盖赶干搞告给跟估挂观管滚过喊喝还换回汇集挤计记寄加检减剪见讲交缴教接结解借进救举聚开看"
    "考哭拉来理练炼聊领溜遛留录旅买卖忙摸拿闹念弄爬拍排盘跑泡陪配碰评骑起签抢敲瞧瞅请取去劝绕认散扫晒"
    "上烧申审试收守刷睡说送搜算谈躺讨提踢填挑跳贴听停投推退玩完问洗下想享消笑歇写修休选学寻巡训研演验"
    "用游约阅找招照整值治住注转装准追走租做作坐习步览赏憩询辩犹纠琢怀担烦愁闲努奋拼备处登赴监健驾咨培"
    "购充弹撸扎"
)
_GRAMMAR = (
    "为的了着是在有没不别也都就才又再很太更最挺真好还该会能可要得把被让向往从到离和与或及而但然因所如"
    "若我你您他她它谁啥咋哪怎什几多这那各每一两些个吗呢吧啊呀哦嗯呃哈啦么里内外前后左右旁边对附周间中"
    "楼层门口路车方位地远近快早晚今明昨需应须先之其此共总顺直具"
)
_NAME = re.compile(rf"[^\W{_VERBS}{_GRAMMAR}]{{2,8}}+(?!比赛|考试|讲座|活动|会议|课)")
_ENDS_A_NAME = re.compile(
    rf"(?:{PLACE_ENDING}|{WEAK_ENDING}|[区座幢期号门路街池像址]|[a-z\d]|^[东西南北甲乙丙丁])$"
)
_FLOOR = re.compile(r"(?:负|地下)?[\d一二三四五六七八九十]+ ?[楼层f]|b\d")
_BUILDING = re.compile(r"(?:[楼栋座幢馆院教厦]|中心|[楼馆院] ?(?:b\d|\df|.层))$")

AREA, BUILDING, FLOOR, ROOM = range(4)


def depth(name: str) -> int:
    """How far down an address the name stands, by its shape."""
    if _FLOOR.fullmatch(name):
        return FLOOR
    return BUILDING if _BUILDING.search(name) else AREA if name.endswith("区") else ROOM


def ends_like_a_name(words: str) -> bool:
    return bool(_ENDS_A_NAME.search(words))


def ends_in_a_verb(words: str) -> bool:
    return words != "" and words[-1] in _VERBS


def is_only_coined(words: str) -> bool:
    """Whether it could be a name, though it does not end like one."""
    return name_at(words, 0) == words and not ends_like_a_name(words)


def is_coined(character: str) -> bool:
    """Whether it could begin a name, being no word of grammar."""
    return character not in _GRAMMAR and not character.isascii()


def name_at(text: str, start: int) -> str:
    """The name that begins here, up to the next verb or word of grammar."""
    found = _NAME.match(text, start)
    return found[0] if found else ""
