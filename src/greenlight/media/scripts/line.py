"""An element of a script, and how speech is written in one."""

import re
from dataclasses import dataclass
from typing import Literal

LineKind = Literal["heading", "action", "dialogue", "other"]

HAN = r"\u3400-\u9fff"
_ASIDE = re.compile(r"[(（【\[][^()（）【】\[\]]*[)）】\]]")
_MANNER = r"(?:[(（【\[][^()（）【】\[\]]{0,80}[)）】\]] ?){0,3}"
_VOICE = r"(?:O\.?S|V\.?O|o\.?s|v\.?o)\.?|画外音|畫外音|内心独白|内心|独白|旁白"
_WORD = r"[A-ZÀ-Þ][\w.'’-]{0,20}"
_NAME = rf"(?=[\w·]{{0,9}}[{HAN}])[\w·、&/]{{1,12}}?|{_WORD}?(?: (?:[&/] |and )?(?:{_WORD}?|#?\d\d?)){{0,3}}?"
_LABELLED = re.compile(
    rf"(?P<name>{_NAME}) ?(?P<manner>(?:(?<![A-Za-z])(?:{_VOICE}))? ?{_MANNER})"
    # Not the colon of a time, a ratio or a link. A marked voice needs no colon.
    rf"(?:(?!(?<=\d)[:：]\d)[:：](?!//)|(?<=[OSVosv]{{2}}[)）])) ?(?P<words>.*)"
)
# What stands before a colon and is no speaker.
_SHOWN = re.compile(
    r"(画面|畫面|动作|動作|镜头|鏡頭|分镜|景别|运镜|特写|近景|中景|全景|远景|空镜|闪回|花字"
    r"|音效|音乐|配乐|特效|环境音|画面描述|画面内容"
    r"|shot|action|visuals?|video|camera|close[ -]?(up|on)|angle on|wide|insert|super|title card|caption"
    r"|(on[ -])?screen( text)?|text( on screen)?|sfx|vfx|sound|music|bgm) ?[\d一二三四五六七八九十]*"
    r"|.*(写着|写道|印着|显示|出现|弹出|字幕)",
    re.IGNORECASE,
)
_SAID = re.compile(r"台词|臺詞|台詞|对白|對白|口播|dialog(ue)?|line", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    number: int
    kind: LineKind
    # Of dialogue, all but the speaker's name. Of a shot table, the whole row.
    text: str
    speaker: str = ""
    seconds: float | None = None
    # Only the words that are said aloud.
    spoken: str = ""
    is_row: bool = False

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker and not self.is_row else self.text


@dataclass(frozen=True)
class Label:
    """`name (manner): words`"""

    name: str
    manner: str
    words: str

    @property
    def is_shown(self) -> bool:
        """Such as a caption or a sound effect, which nobody says."""
        return bool(_SHOWN.fullmatch(self.name))


def label_of(text: str) -> Label | None:
    if not (found := _LABELLED.fullmatch(text)):
        return None
    inner = _LABELLED.fullmatch(found["words"]) if _SAID.fullmatch(found["name"]) else None
    name, manner, words = (inner or found).group("name", "manner", "words")
    return Label(name, manner.strip(), words)


def said_aloud(words: str) -> str:
    bare = " ".join(_ASIDE.sub("", _ASIDE.sub("", words)).split())  # Twice, for an aside within an aside.
    quoted = re.fullmatch(r'["“「]([^"“”「」]*)["”」]', bare)
    return quoted[1] if quoted else bare


def dialogue(speaker: str, manner: str, words: str) -> Line:
    return Line(0, "dialogue", f"{manner} {words}".strip(), speaker, spoken=said_aloud(words))


def cued(cue: str, words: str) -> Line:
    """From a screenplay's cue, such as `MAYA (V.O.)`."""
    name = re.split(r"[(（]", cue, maxsplit=1)[0]
    return dialogue(name.strip(), cue[len(name) :], words)


def joined(parts: list[str]) -> str:
    """The lines of a wrapped paragraph. Chinese takes no space where it was broken."""
    return re.sub(
        r"(?<=[\u3000-\u9fff\uff00-\uffef])\n|\n(?=[\u3000-\u9fff\uff00-\uffef])", "", "\n".join(parts)
    ).replace("\n", " ")
