"""How writers mark what a line of a script is, in Chinese and in English. Each is matched at the line's start."""

import re

LONGEST_TITLE = 60
_COUNT = r"[\d零〇一二三四五六七八九十百]{1,5}"
_SETTING = r"(?:[日夜晨][内內外]|[内內外][日夜]|[内內外]景?|室[内內外]|[内內]外|[日夜]|白天|夜晚|清晨|黄昏|傍晚|深夜)"
_APART = r"[ ,，、.．/·—:：()（）【】\[\]-]"

SLUG = re.compile(r"(?:INT|EXT|EST|I/E|INT\.?/EXT)[ .]|(?i:int|ext)\. ")
NUMBERED_SLUG = re.compile(rf"\d{{1,3}}[A-Z]?[.)]? ?(?:{SLUG.pattern})")
HEADING = re.compile(
    rf"#{{1,6}} |{SLUG.pattern}|{NUMBERED_SLUG.pattern}"
    r"|(?i:scene|episode|ep\.?|act|part|chapter) ?(?i:\d+|[ivx]+|one|two|three|four|five)\b(?!.*[a-z][.!?]$)"
    r"|(?=[^。！？]{1,50}$)[.【\[]?(?:"
    rf"第 ?{_COUNT} ?(?:[集幕章话]|[场場](?:$|{_APART}))|(?:场景|場景|场次|[场場]) ?(?:{_COUNT}|[:：])"
    r"|\d{1,3}[-–—－]\d{1,3}(?![\d.]| ?(?:秒|s\b|sec|[个岁人年天]))"
    # A time of day, or inside or outside, as a word of its own.
    rf"|(?![△▲∆Δ▶►(（])(?![^\d:：]*[:：])(?:(?=[^，]*$|\d)(?:.*{_APART}|\d+){_SETTING}(?:$|{_APART})|{_SETTING}(?![，,]){_APART}|[内內外]景)"
    r")"
)
ACTION = re.compile(r"[△▲∆Δ▶►▷]")
# Transitions, rules, and what a printed page adds.
PAGE = re.compile(r"(?:\d{1,3}\.|第 ?\d+ ?页.{0,12}|(?i:page) \d+( of \d+)?|\(MORE\)|\(?CONTINUED[:)]?( \(\d+\))?)$")
NO_SHOT = re.compile(
    rf"{PAGE.pattern}|\d{{1,3}}$|```\w*$|[-=*_—~ ]{{3,}}$"
    r"|(?:[A-Z ]{2,20} TO:|(?i:(?:fade|cut|smash cut|dissolve) (?:in|out|to|to black)[:.]?|the end\.?))$"
    r"|END( OF [A-Z\d ]+)?\.?$"
    r"|[【\[(（—\- ]*(?:转场|轉場|切至|切|淡入|淡出|黑场|叠化|闪回结束|闪出"
    r"|(?:本集|全剧|第.{1,4}集)?[完终]|剧终|未完待续)[】\])）—\-:：。 ]*$"
)
# Labels of facts about the script.
CAST = re.compile(
    r"(?:主要|出场|出場|登场)?(?:人物|角色)(?:表|介绍|小传|设定|简介|列表)?|(?:故事|剧情)?(?:梗概|大纲|简介)"
    r"|(?:main )?characters|cast(?: of characters| list)?|synopsis|logline",
    re.IGNORECASE,
)
ABOUT = re.compile(
    rf"{CAST.pattern}|剧名|片名|标题|作者|编剧|类型|题材|风格|集数|总?时长|时间|時間|地点|地點|道具|服装|备注|注|转场|画幅|比例"
    r"|title|credit|authors?|source|draft(?: date)?|date|contact|genre|style|format|duration|runtime|setting|location"
    r"|time|props|notes?|transition",
    re.IGNORECASE,
)
CREDIT = re.compile(r"(?i:(?:written|screenplay|story|created) by\b|by$)")
_CUE = re.compile(r"([^a-z(:：!?,\u3400-\u9fff]{1,30}?)(?: ?\([^()]{1,40}\)){0,3}")
_NO_CUE = re.compile(
    r"(?:CLOSE|ANGLE|WIDE|INSERT|BACK TO|MONTAGE|FLASHBACK|INTERCUT|SERIES OF|LATER|MOMENTS|ON)\b|.*POV$"
)
_SENTENCE_END = re.compile(r"(?:(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bMrs)[.!?。！？…—]|--)[\"”’」)）]?$")


def tidy(row: str) -> str:
    """With single spaces, and without Markdown's bold."""
    return re.sub(r"\*\*([^*]+)\*\*", r"\1", " ".join(row.split()))


def is_cue(line: str) -> bool:
    """A name in capitals on a line of its own."""
    found = _CUE.fullmatch(line)
    return bool(found and found[1].isupper() and found[1][0].isalnum() and not line.endswith(".")) and not (
        _NO_CUE.match(line) or HEADING.match(line) or NO_SHOT.match(line)
    )


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-8:]))
