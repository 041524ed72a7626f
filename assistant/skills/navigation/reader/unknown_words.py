"""Tells by their characters whether words that the campus does not know could name a place.

Shops and brands are coined from characters that seldom serve as verbs or grammar, so 星巴克 can be told from
还书 and 犹豫 with no list of names.
"""

import re

_VERBS = (
    "动拜办帮报背比毕避变补擦猜采参测查拆尝唱抄吵乘吃冲抽出穿吹存搭答打带待等点订丢懂读锻堆蹲躲发翻访"
    "放飞逛复改盖赶干搞告给跟估挂观管滚过喊喝还换回汇集挤计记寄加检减剪见讲交缴教接结解借进救举聚开看"
    "考哭拉来理练炼聊领溜遛留录旅买卖忙摸拿闹念弄爬拍排盘跑泡陪配碰评骑起签抢敲瞧瞅请取去劝绕认散扫晒"
    "上烧申审试收守刷睡说送搜算谈躺讨提踢填挑跳贴听停投推退玩完问洗下想享消笑歇写修休选学寻巡训研演验"
    "用游约阅找招照整值治住注转装准追走租做作坐习步览赏憩询辩犹纠琢怀担烦愁闲努奋拼备处登赴监健驾咨培"
    "购充"
)
_GRAMMAR = (
    "为的了着是在有没不别也都就才又再很太更最挺真好还该会能可要得把被让向往从到离和与或及而但然因所如"
    "若我你您他她它谁啥咋哪怎什几多这那各每一两些个吗呢吧啊呀哦嗯呃哈啦么里内外前后左右旁边对附周间中"
    "楼层门口路车方位地远近快早晚今明昨需应须先之其此共总顺直具"
)
_NAME = re.compile(rf"[^\W{_VERBS}{_GRAMMAR}]{{2,8}}+(?!比赛|考试|讲座|活动|会议|课)")
_ACTION = re.compile(rf"(?!上海)(?:[{_VERBS}]|.[{_VERBS}]$)")
_FIXTURE = re.compile(r"[柜机点办区箱桩口门角城]$")

_ABSTRACT = (
    r"流程|手续|程序|棋|报销|审批|人生|未来|以后|下一步|这步|之路|行情|股|剧情|账|快递(?![柜点站驿])|成功|考研"
    r"|小说|电影|作业|文件|成绩"
    r"|问题|答案|[区差]别|差[距异]|意义|原因|价值|[优劣]势|[好坏用]处|[优缺重难亮特]点|关键|希望|幸福|出路|按钮|设置|功能|链接|bug"
    r"|[错差难好输赢出题情]$"
)
_LIVING = (
    r"[爸妈爷奶哥姐弟妹叔姨娃孩猫狗]子?$|宝[宝贝]|[儿妻孙]子|女儿|老[公婆板]"
    r"|[朋室队]友|同[事伴]|家[长人]|[男女大别主客]人"
)
_CARRIED = (
    r"(?:[器伞镜包卡证笔本表鞋帽衣裤袜杯瓶线匙药钱票纸]|[手耳相]机|电脑|平板|东西|行李|充电宝"
    r"|[本杯袋鞋帽袜裤盒箱筷勺刀剪尺梳]子)$"
)
_NO_PLACE = re.compile(f"{_ABSTRACT}|{_LIVING}|{_CARRIED}")


def is_no_place(words: str) -> bool:
    """An idea, a person or a belonging: 怎么走 and 在哪 are said of these too."""
    return bool(_NO_PLACE.search(words))


def is_action(words: str) -> bool:
    """What follows 去 or 我在 is as often something to do as somewhere to be."""
    return bool(_ACTION.match(words)) and not _FIXTURE.search(words)


def is_coined(character: str) -> bool:
    """Whether it could begin a name, being no word of grammar."""
    return character not in _GRAMMAR and not character.isascii()


def name_at(text: str, start: int) -> str:
    """The name that begins here, up to the next verb or word of grammar."""
    found = _NAME.match(text, start)
    return found[0] if found else ""
