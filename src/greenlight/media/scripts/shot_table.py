"""A table with a shot in each row."""

import re
import unicodedata

from greenlight.media import tables
from greenlight.media.scripts import marks
from greenlight.media.scripts.line import Line, label_of, said_aloud

# A column has the first role that its heading matches.
_ROLES = {
    "speaker": r"说话人|配音[员角]|^(角色|人物)$|speaker|^characters?$",
    "speech": r"台[词詞]|臺詞|[对對]白|对话|旁白|口播|解说|配音|独白"
    r"|dialog|^lines?\b|voice|\bv\.?o\b|narrat|speech|^script$",
    "sound": r"声音|音频|音效|音乐|audio|sound|music|sfx",
    "duration": r"[时時][长長]|秒|duration|length|\bdur\b|\bsec(ond)?s?\b",
    "time": r"[时時][间間]|\btim(e|ing)",
    "picture": r"[画畫]面|内容|描述|动作|action|visual|video|description|picture",
    "shot": r"[镜鏡]|景[别別]|场景|场次|shot|scene|camera|framing",
}
_LONGEST_HEADING = 30
_NOTHING = re.compile(r"[\W_]*|(无|無|没有|暂无)(台词|对白|旁白)?。?|n/?a|none|no dialogue|silent", re.IGNORECASE)
_TOTAL = re.compile(r"(合计|总计|共计|总时长|total( duration| time)?|备注|注|notes?)($|[:：\s\d])", re.IGNORECASE)
_SHOT_NUMBER = re.compile(r"\D{0,5}\d")
_NUMBER = r"\d{1,5}(?:[.,]\d{1,3})?"
_AMOUNT = re.compile(
    rf"(?:({_NUMBER})(?:分钟?|m(?:in(?:ute)?s?)?|['′]))?(?:({_NUMBER})(?:秒钟?|s(?:ec(?:ond)?s?)?\.?|[\"”]|′′|'')?)?"
)
_CLOCK = re.compile(r"(?:(\d\d?):)?(\d\d?):(\d\d(?:\.\d+)?)(?::\d\d)?s?")
_LONGEST_ESTIMATE = 15  # Seconds. "3-5s" is a rough length, but "60-65s" a place in the film.


def is_header(cells: list[str]) -> bool:
    named = [cell for cell in cells if cell]
    roles = [role for cell in named if (role := _role(cell))]
    if any(cell[0].isdigit() or marks.ends_sentence(cell.removesuffix(".")) for cell in named):
        return False
    # A list of products or characters has descriptions too.
    of_shots = {"shot", "speech", "duration", "time"} & set(roles)
    return bool(of_shots) and len(set(roles)) >= 2 and len(roles) >= 0.4 * len(named)


class ShotTable:
    """Reads rows in order, each by the last header before it."""

    def __init__(self) -> None:
        self._roles: list[str | None] = []
        self._clock = 0.0
        self._is_interrupted = False

    def interrupt(self) -> None:
        """The next table is more of this one only if it goes on with a numbered row."""
        self._is_interrupted = True

    def read(self, cells: list[str]) -> Line:
        text, filled = tables.row(cells), [cell for cell in cells if cell.strip("-: ")]
        numbered = bool(filled and _SHOT_NUMBER.match(filled[0]))
        if is_header(cells) and (not self._roles or sum(map(bool, map(_role, filled))) > len(filled) / 2):
            self._roles, self._clock, self._is_interrupted = [_role(cell) for cell in cells], 0, False
            return Line(0, "other", text)
        if len(filled) == 1 and marks.HEADING.match(filled[0]):
            self._is_interrupted |= filled[0].startswith("# ")  # The next sheet.
            return Line(0, "heading", filled[0].lstrip("# "))
        if self._is_interrupted and not numbered:
            self._roles = []
        self._is_interrupted = False
        is_blank = all(cell.isdigit() or marks.NO_SHOT.match(cell) for cell in filled)
        if is_blank or _TOTAL.match(filled[0]) or not (self._roles or numbered):
            return Line(0, "other", text)
        row = [(role, cell) for role, cell in zip(self._roles, cells, strict=False) if cell]
        speeches = [each for role, cell in row if role in ("speech", "sound") for each in _speeches(cell, role)]
        spoken = " ".join(words for _, words in speeches)
        names = [name for name, _ in speeches if name] or [cell for role, cell in row if role == "speaker" and spoken]
        lengths = (self._seconds(cell, role) for wanted in ("duration", "time") for role, cell in row if role == wanted)
        seconds = next(filter(None, lengths), None)
        return Line(0, "dialogue" if spoken else "action", text, ", ".join(dict.fromkeys(names)), seconds, spoken, True)

    def _seconds(self, cell: str, role: str) -> float | None:
        bare = re.sub(r"\s|^(约|~|about|approx\.?)|左右$", "", unicodedata.normalize("NFKC", cell).lower())
        times = [_time(part) for part in re.split(r"-+>?|[–—~至到→]|to", bare)]
        match times:
            case [float(length)] if role == "duration" or ":" not in bare:
                return length
            case [float(start), float(end)] if end > start:
                follows = start == 0 or (self._clock > 0 and 0 <= start - self._clock <= 1)
                if not (follows or role == "time" or ":" in bare or start > _LONGEST_ESTIMATE):
                    return end
                start, self._clock = self._clock if follows and start else start, end
                return round(end - start, 3)
        return None


def _role(heading: str) -> str | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    return next((role for role, words in _ROLES.items() if re.search(words, heading, re.IGNORECASE)), None)


def _speeches(cell: str, role: str) -> list[tuple[str, str]]:
    """Who says what. In a column of sound, only what has a speaker is speech."""
    found, speaker = [], ""
    for part in re.split(
        rf"{tables.LINE_BREAK}|<br ?/?>|(?<=[。！？])(?=[^。！？：，”]{{1,12}}：)|(?<=[.!?]) (?=[A-Z]+:)", cell
    ):
        if label := label_of(part := part.strip()):
            if label.is_shown:
                continue
            speaker, part = label.name, label.words
        if not _NOTHING.fullmatch(words := said_aloud(part)) and (label or role == "speech"):
            found.append((speaker, words))
    return found


def _time(text: str) -> float | None:
    if not text or not (found := _CLOCK.fullmatch(text) or _AMOUNT.fullmatch(text)):
        return None
    return float(
        sum(float((part or "0").replace(",", ".")) * 60**place for place, part in enumerate(found.groups()[::-1]))
    )
