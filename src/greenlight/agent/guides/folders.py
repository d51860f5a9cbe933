"""Reads Agent Skills folders. Only their text is kept, and nothing in them is ever run."""

import io
import re
import zipfile
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

import yaml
from pydantic import BaseModel, Field, ValidationError

from greenlight.core.errors import Problem, TooLarge
from greenlight.core.wording import Words
from greenlight.media import zips
from greenlight.media.documents import read_text

MAIN = "SKILL.md"
MAX_MB = 20
MOST_FILES = 1000
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{0,20000}?)\n---[ \t]*(?:\n|$)(.*)", re.S)


class _Front(BaseModel, str_strip_whitespace=True):
    name: str = Field(pattern=r"^[\w-]{1,64}$")
    description: str = Field(min_length=1, pattern=r"^[^\x00]*$")
    metadata: dict[str, object] | None = None


class Guide(BaseModel):
    """A role or a Skill."""

    name: str
    title: Words
    # For the model, and for people.
    description: str
    summary: Words
    # By path within its folder. SKILL.md is without its front matter.
    files: dict[str, str]


def unzip(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            _check_size([member.file_size for member in members])
            return {member.filename: zips.read(archive, member) for member in members}
    except zips.DAMAGE:
        raise Problem("The zip is damaged or has a password.", "压缩包已损坏，或设有密码。") from None


def read(files: Mapping[str, bytes], decode: Callable[[bytes], str | None] = read_text) -> list[Guide]:
    """Every folder among these files that has a SKILL.md, at any depth."""
    _check_size([len(data) for data in files.values()])
    paths = {PurePosixPath(path.replace("\\", "/")): data for path, data in files.items()}
    # Archivers and version control leave their own files about.
    paths = {path: data for path, data in paths.items() if not any(part.startswith((".", "__")) for part in path.parts)}
    mains = [path for path in paths if path.name.lower() == MAIN.lower()]
    if not mains:
        raise Problem(f"There is no {MAIN} in it.", f"里面没有找到 {MAIN}。")
    texts = {path: text for path, data in paths.items() if (text := decode(data)) is not None}
    guides = [_guide(main, texts) for main in mains]
    # A file is stored once for each Skill whose folder it lies in.
    _check_size([sum(map(len, guide.files.values())) for guide in guides])
    return guides


def _guide(main: PurePosixPath, texts: Mapping[PurePosixPath, str]) -> Guide:
    if not (match := _FRONT_MATTER.match(texts.get(main, ""))):
        raise Problem(f"{main} does not begin with YAML between --- lines.", f"{main} 开头缺少用 --- 包围的 YAML。")
    try:
        front = _Front.model_validate(yaml.load(match[1], yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError):
        raise Problem(
            f"The YAML of {main} is broken. A value with a colon needs quotes.",
            f"{main} 的 YAML 有误，含冒号的值需要加引号。",
        ) from None
    except ValidationError as error:
        field = next(iter(error.errors()[0]["loc"]), "name")
        raise Problem(f"{main} has no valid {field}.", f"{main} 缺少有效的 {field}。") from None
    ours = {key: value for key, value in (front.metadata or {}).items() if isinstance(value, str)}
    title, folder = ours.get("title-en", front.name), main.parent.parts
    others = {
        "/".join(path.parts[len(folder) :]): text
        for path, text in texts.items()
        if path.parts[:-1][: len(folder)] == folder and path != main
    }
    return Guide(
        name=front.name,
        title=Words(en=title, zh=ours.get("title-zh", title)),
        description=front.description,
        summary=Words(
            en=ours.get("description-en", front.description), zh=ours.get("description-zh", front.description)
        ),
        files={MAIN: match[2].strip()} | others,
    )


def _check_size(sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > MAX_MB * 2**20:
        raise TooLarge(
            f"Skills may have {MOST_FILES} files and {MAX_MB} MB in one upload.",
            f"一次最多上传 {MOST_FILES} 个文件、共 {MAX_MB} MB。",
        )
