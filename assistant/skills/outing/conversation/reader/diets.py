"""Diets and allergies: those that venues declare, and those that nothing here can check."""

import re
from collections.abc import Sequence

from assistant.language.reading import Part, Reading
from assistant.language.text import simplified
from assistant.skills.outing.conversation.reader.frames import Wish
from assistant.skills.outing.planning.rules import words_matching
from assistant.skills.outing.planning.values import DIETS, Venue

# By a diet's name, or by a food that it leaves out.
_NAMED = {
    "halal": "清真|回[族民]|穆斯林|halal",
    "vegetarian": "素食(?:主义者?)?|[吃全纯]素|吃斋|素(?:一?点儿?)?的|vegan",
    "light": "减[肥脂重]期?|轻食|低[卡脂]|瘦身|清淡|少油",
}
_WITHOUT = {
    "halal": "猪肉",
    "vegetarian": "肉类?|荤[菜腥]?",
    "no_spice": "辛辣|辣椒?",
    "light": "油腻",
    "no_seafood": "海鲜|海产品?|鱼虾|虾|螃?蟹|贝类",
    "no_nuts": "坚果|花生酱?|核桃|杏仁|腰果|榛子",
}
_FOOD = re.compile(
    r"鸡蛋|蛋[清白黄类]|牛奶|[奶乳豆]制品|乳糖|麸质|小麦|面粉|[大黄]豆|芝麻|芒果|菠萝|猕猴桃|桃子|草莓|香菜|洋葱"
    rf"|[葱姜蒜]|[牛羊鸡鸭]+肉|内脏|蘑菇|菌菇|酒精|味精|{'|'.join(_WITHOUT.values())}|鱼"
)
_CONDITION = re.compile(
    r"糖尿病|痛风|高血[压糖脂]|血[压糖脂]高|尿酸高|肾病|胃病|胃不好|乳糜泻|蚕豆病|怀孕|孕妇|哺乳期|生酮"
    r"|洁食|[全纯]素|vegan|[低少无控戒](?:糖|盐|钠|嘌呤|碳水)|(?:无|不含)(?:麸质|乳糖|蛋奶?|奶)"
)
_REACTION = re.compile("过敏|不耐受?|忌口")
_DENIED = re.compile(rf"(?:{_FOOD.pattern})?(?:不会?|[没无]有?(?:人|什么|啥)?)(?:过敏|忌口)")
_IS_OVER = re.compile(r"不过敏[了啦]|没有?人过敏|^[^过]*错了[^过]*不过敏\W*$")
# What stands around the foods in 孩子对荞麦和桃都过敏.
_NO_FOOD = re.compile(
    rf"{_REACTION.pattern}|体质|孩子|严重|有点|还有|以及|这些|可以|起疹子|拉肚子|东西|[早午晚]?[饭餐]"
    r"|[我他她对不能要别没有吃喝碰沾放加忌怕了得的都也就会是在一点儿太类和跟与及或、,。 ]"
)


def read_diets(reading: Reading, venues: Sequence[Venue], wish: Wish) -> None:
    flagged, is_explained = reading.flagged("diet"), False
    rest = _DENIED.sub("", simplified(reading.without("diet", "want", "no")))
    said = [_DENIED.sub("", _with_whole_foods(part, reading.text)) for part in reading.of("diet")]
    said += [f"不吃{word}" for word in wish.avoided if _FOOD.fullmatch(word)]
    wish.avoided = [word for word in wish.avoided if not _FOOD.fullmatch(word)]
    if said:
        # The word that makes it an allergy may lie just outside the part.
        near = "".join(_REACTION.findall(rest)[:1])
        known = [_sort(words, near, bool(flagged), venues, wish) for words in said]
        is_explained = all(known)
    # However the network read it, an allergy or an illness never passes in silence.
    for clause in re.split("[,。;! ]", rest):
        if reaction := _REACTION.search(clause):
            foods = "、".join(_FOOD.findall(clause))
            if foods or not said:
                _sort(foods + reaction[0], "", False, venues, wish)
    wish.unchecked += _CONDITION.findall(simplified(reading.without("no")))
    denied = [food for each in _DENIED.findall(simplified(reading.text)) for food in _FOOD.findall(each)]
    flagged = [diet for diet in flagged if diet not in map(_diet_without, denied)]
    found = {*wish.diets, *([] if is_explained else flagged)}
    wish.diets, wish.unchecked = (
        [each for each in DIETS if each in found],
        list(dict.fromkeys(wish.unchecked)),
    )
    if "diet_dropped" in reading.flags:
        wish.dropped_diets, wish.dropped_needs = wish.diets, [*wish.unchecked, *wish.avoided]
        wish.diets, wish.unchecked, wish.avoided = [], [], []
        wish.dropped_diets += filter(None, map(_diet_without, denied))
        wish.dropped_needs += [food for food in denied if not _diet_without(food)]
        # 过敏, or a piece of it, would match every allergy.
        wish.dropped_needs = [
            need for need in wish.dropped_needs if need.removeprefix("不吃").strip("不过敏")
        ]
        if not (wish.dropped_diets or wish.dropped_needs):
            # 我不过敏 takes back nobody else's allergy.
            is_over = reading.is_sure and _IS_OVER.search(reading.text)
            wish.drops_a_need = "surely" if is_over else "perhaps"
    elif wish.has_needs and reading.is_sure:
        old = [food for part in reading.of("no") for food in _FOOD.findall(simplified(part.words))]
        wish.dropped_diets = [diet for diet in map(_diet_without, old) if diet and diet not in wish.diets]
        wish.dropped_needs = [food for food in old if not _diet_without(food)]


def denies_a_need(text: str) -> bool:
    """没有忌口 is understood, though it changes nothing."""
    return bool(_DENIED.search(simplified(text)))


def _with_whole_foods(part: Part, text: str) -> str:
    """The network may begin a part inside 猕猴桃."""
    text = simplified(text)
    cut = [food for food in _FOOD.finditer(text) if food.start() < part.start < food.end()]
    return text[cut[0].start() if cut else part.start : part.end]


def _diet_without(food: str) -> str:
    return next((diet for diet, foods in _WITHOUT.items() if re.fullmatch(foods, food)), "")


def _sort(words: str, near: str, is_flagged: bool, venues: Sequence[Venue], wish: Wish) -> bool:
    """Whether all the words were known."""
    conditions = _CONDITION.findall(words)
    diets = [diet for diet, names in _NAMED.items() if re.search(names, words)]
    wish.unchecked += conditions
    wish.diets += diets
    reaction = "".join(_REACTION.findall(words)[:1]) or near
    words = re.sub("|".join([_CONDITION.pattern, *_NAMED.values()]), " ", words)
    foods, unknown = _FOOD.findall(words), _NO_FOOD.sub(" ", _FOOD.sub(" ", words)).split()
    is_named = bool(conditions or diets or foods or is_flagged)
    others = [each for each in unknown if not is_named or (reaction and len(each) > 1)]
    for food in (*foods, *others):
        if diet := _diet_without(food):
            wish.diets.append(diet)
            continue
        wish.avoided.append(food)
        # A kind of restaurant shows in a venue's tags. What is in a dish does not.
        if reaction or food in foods or not any(words_matching(venue, [food]) for venue in venues):
            wish.unchecked.append(food + reaction if reaction not in ("", "忌口") else f"不吃{food}")
    if reaction and not (is_named or others):
        wish.unchecked.append(reaction)
    return bool(conditions or diets or foods) and not unknown
