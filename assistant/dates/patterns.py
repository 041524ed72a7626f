"""Regular expressions for date phrases in a `Sentence`. The lookarounds rule out false matches."""

import re

from assistant.dates.festivals import FESTIVALS
from assistant.language.text import NUMBER, NUMERALS, WEEK

WEEKDAY = "[一二三四五六日天1-7]"
# What makes the number before it a count, a price, a measure or a time.
COUNTED = (
    r"(?:[个位人名岁元块万折米层楼间张次趟晚点时分年周%:]|天(?![津气水])|小时|公里|千米|星级?(?!期)|倍|教室"
    r"|室|房间|km|[mhk]\b)"
)
_UNCOUNTED = rf"(?![{NUMERALS}]|(?!晚上|{WEEK}{WEEKDAY}){COUNTED})"
_NUMBERED_THING = (
    r"(?:[楼栋幢座馆厅房室床位桌柜厢口窗店铺]|[机车](?![票场])|院(?![里长系])|台(?![北中南州湾])|线(?![上下])|门(?!票)|[东西南北]门|站(?!票)|球?场(?!地)"
    r"|(?:教学|实验|宿舍|办公|航站|综合|公寓|学生|行政|科研)楼|会议室|报告厅|教室|宿舍|公寓|食堂|餐厅|电梯|[出入]口"
    r"|地铁|公交|包[间厢]|方案|选项|套餐|选手|文件|差旅单|单子|订单|码)"
)
_DAY_MARK = rf"(?:号(?!{_NUMBERED_THING})|日(?![游元本语内]))"
_YEAR = (
    r"(?P<year>(?:(?<![之以目提])大?前|(?<![然之以最])大?后|[今本]|(?<![昆说证])明|(?<![过回出])去)年(?![会级])"
    r"|(?:(?<![0-9])[1-9](?:[0-9]{2,5}(?=年[^,]{1,3}月)|[0-9])|(?:19|20)[0-9]{2}"
    r"|[一二三四五六七八九][零一二三四五六七八九]{3})年)"
)
# 看一下周三 and 晚上周五 hold no 下周 or 上周.
_WHICH = r"(?:(?<!一)下(?:个?下)*|(?<![晚早马加算赶碰])上(?:个?上)*|这|本|今)一?个?"
_MONTH = rf"(?:(?:{_YEAR}的?)?(?<![0-9十])(?P<month>{NUMBER}|元)月份?|(?P<which>{_WHICH}|次)月份?)"
_WEEKDAY_NAME = (
    r"(?P<weekday>一(?![定共趟般样些]|直(?![接飞达奔])|整天|下(?!午)|起(?!飞))"
    r"|[二三](?!十[一二三四五六七八九]?[号日])|[四五六]"
    r"|日(?![本程期喀照])|天(?![津气水])|[1-7](?![0-9]))"
    r"(?![个位岁次号月]|人(?![均多少民])|天(?![津气水文坛安台])|点)"
)
_DAY_OF_A_WEEK = rf"(?:{_WEEKDAY_NAME}|(?P<monday>一)(?=起.{{0,3}}[到至])|(?P<weekend>末))"
_OFFSET = rf"(?P<count>{NUMBER}|半(?=个?月))(?P<unit>天|个?{WEEK}|个月|(?<=半)月|(?<=[两三])日)"

# 今天, 明晚, 大后天, each day of 明后两天; not 昆明天气 or 然后天黑.
NEAR_DAY = re.compile(
    r"(?<![昆三聪证如至])(?P<word>[今明昨])(?:[天日早晚夜]|儿个?|(?<=明)(?=后两?天)|(?<=今)(?=明两?天)|(?<=今明)两天)"
    r"|(?<![然以之最提目当此午饭])(?!(?<=会)[前后](?:日|天[气黑色]))"
    r"(?P<far>大{0,4})(?P<side>[前后])(?:(?:(?<=明后)两)?天(?![津])|日(?![期程本]))"
)
# 周五, 下周三, 这周末; not 每周五.
WEEK_DAY = re.compile(rf"(?:(?P<which>{_WHICH})(?:{WEEK}的?)?|(?<![每两几])){WEEK}{_DAY_OF_A_WEEK}")
# 下周, 下周初; not 这周边.
WHOLE_WEEK = re.compile(rf"(?P<which>{_WHICH}){WEEK}(?![边围年])[初内中]?")
# 12月28号, 下个月5号.
MONTH_DAY = re.compile(rf"{_MONTH}的?(?P<day>{NUMBER})(?:[号日]|(?![起些定共直]|下(?!午)){_UNCOUNTED})")
# After another phrase: 第一个周一, 那个周末, 之前的周五, 那周的周三, 最后一周的周一.
PLACED_WEEKDAY = re.compile(
    r"(?P<link>(?:[之以过]?(?P<after>后)|[之以]?(?P<before>前)(?=[的那第最]))?的?"
    r"(?:(?:(?P<from_end>最后|倒数)|(?P<from_start>头)|(?=第))(?:第(?P<nth>[1-5一二三四五])|的?那?一?)|那一?|一(?=个))?个?"
    rf"(?:(?<=[那个一二三四五1-5])(?P<week>{WEEK})的?)?){WEEK}{_DAY_OF_A_WEEK}"
)
# 月底, 下个月中旬, 3月.
MONTH_PART = re.compile(
    rf"(?:{_MONTH}(?:的(?=最后一天|第一天|[上中下]旬|月[底末初]))?|(?<![个每])月(?=[底末初]|中(?![午国山心科])))"
    rf"(?P<part>月?[底末]的?(?:那一?天|最后一天)|月?[底末初]|最后一天|第一天|[上中下]旬"
    r"|月?中(?![午国山心科])|[上下]半月)?"
)
BARE_DAY = re.compile(
    rf"(?<![第路街道巷弄楼栋#每选./{NUMERALS}])(?<![0-9]:)(?<!为期|[共合总]计)(?<!共)(?<!出差(?=[0-9一二三四五六七]日(?![到至-])))(?!两)(?P<day>{NUMBER})"
    rf"(?:{_DAY_MARK}|(?=[到至、-]{NUMBER}{_DAY_MARK})"
    # 22 回 lacks its 号. A smaller number may be an hour or a count.
    r"|(?<=1[3-9]|2[0-9]|3[01])(?<![点时午上从去过了][0-9]{2})(?<![0-9]{3})(?=回(?![合复答])|返|出发))"
    rf"|(?<=[周期拜][一二三四五六])(?P<after_weekday>{NUMBER}){_DAY_MARK}"
)
# 2026-12-28, 2026/1/5, 20261228.
YEAR_FIRST = re.compile(
    r"(?<![0-9])(?P<year>(?:19|20)[0-9]{2}|[1-9][0-9]{3}(?=[-/.][01]?[0-9][-/.][0-3]?[0-9](?![0-9])))"
    r"(?:[-/. 年](?P<month>[0-9]{1,2})[-/. ](?P<day>[0-9]{1,2})"
    r"|(?P<mm>[01][0-9])(?P<dd>[0-3][0-9])(?!-[0-9]{1,6}\b))"
    r"(?![0-9元块])[号日]?"
)
# 12/28/2026.
YEAR_LAST = re.compile(
    r"(?<![0-9])(?P<month>[0-9]{1,2})[-/.](?P<day>[0-9]{1,2})[-/.](?P<year>(?:19|20)[0-9]{2})(?![0-9])"
)
# 12.28, 1/5号; not 12.28元.
MONTH_FIRST = re.compile(
    r"(?<![0-9./¥$])(?<![0-9]:)(?P<month>0?[1-9]|1[0-2])(?P<joint>[-/.])(?P<day>[0-3]?[0-9])"
    rf"(?![./][0-9])(?:(?P<mark>{_DAY_MARK})|(?=[一二两三四五六七八九十]+点)|(?![号日月]){_UNCOUNTED})"
)
# 三天后, 再过一周, 两天前.
AFTER_A_WHILE = re.compile(
    rf"(?P<passing>(?<![经通不去超])再?过)?(?<![{NUMERALS}.第]){_OFFSET}"
    r"(?(passing)(?:[之以]?后)?|[之以]?(?P<side>[前后])(?![往天]))"
)
# 元旦, 明年国庆节, 五一假期; not 五一广场.
FESTIVAL = re.compile(
    rf"(?:{_YEAR}的?)?(?<![{NUMERALS}周期拜第])(?<!参加)(?P<name>{'|'.join(FESTIVALS)})节?"
    rf"(?![{NUMERALS}号路街楼村树]|广场|大[道街]|公园|小学|幼儿园|上河|老师|[个起])"
    r"(?P<around>假期|期间|小?长假"
    r"|放假|前后|[之以]?[前后](?![往一两的]))?"
)
WHOLE_YEAR = re.compile(
    rf"(?:{_YEAR}(?<![0-9]{{2}}(?<![0-9]{{4}})年)|年(?=[底末初]))"
    # In 2027 年学术年会 the year is part of a name.
    r"(?:(?P<part>年?[底末初]|[上下]半年)|(?=的?(?:\W|$|[去有再我都吧所到至]|一共|全部|差旅|出差|行程|订?单|申请|记录)))"
)
# 农历八月十五, 正月初三, 大年初一.
LUNAR = re.compile(
    rf"(?:[农阴旧]历的?(?:{_YEAR})?闰?(?:{NUMBER}|[正腊冬])月|[正腊]月|大年(?=初))(?:初?{NUMBER}[号日]?)?"
    rf"|{NUMBER}月初[一二三四五六七八九十](?![天个])"
)
# Vague days: 过几天, 改天, 下学期, 前几天.
SOMETIME = re.compile(
    r"(?P<past>前[几些两]天|几天前|前段时间|前阵子)"
    r"|过[几些][天日周]|过个?[两三][三五]天|过两天|过一?(?:段时间|阵子?)|过些日子|改天(?![津水门])|近期|近日|[这近最]近?[几两]天"
    rf"|(?:[几]|十几|两三|三五|三四)(?:天|个?{WEEK}|个月)[之以]?后|年[前后](?![往天])|下学期|学期末|开学[前后]"
)
# 最近三天, 未来一周内.
STRETCH = re.compile(rf"(?:(?P<past>最?近|过去的?)|未来|接下来的?|今后){_OFFSET}内?")

# Ids, telephone numbers and the like, whose digits are blanked before anything is read.
CODE = re.compile(
    r"[a-z]+[-_#]?[0-9][0-9a-z_-]*(?![0-9月/.])"
    r"|(?:单号|编号|工号|学号|尾号|电话|手机|房间号?|门牌号?|版本)[是为:]?[0-9][0-9.-]*"
    r"|(?:人均|预算|价格|评分|票价|每人)[是为:]?[0-9][0-9.-]*"
)
# A quick pre-check: every date has one of these, so most sentences skip the patterns above.
CUE = re.compile(
    r"[天日号周月年]|星期|礼拜|[今明昨][早晚夜儿]|[0-9][-/. ][0-9]|[0-9]{8}"
    r"|[0-9](?:[回返]|出发)|[近学]期|开学|段时间|阵|" + "|".join(FESTIVALS)
)
