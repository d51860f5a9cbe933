"""Small documents, videos and sounds, made on the spot."""

import json
import math
from array import array
from importlib.resources import files
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import av
import typst
from PIL import Image

_FRAMES_PER_SECOND = 10
_CODECS = {"wav": "pcm_s16le", "mp3": "libmp3lame", "flac": "flac", "ogg": "libopus", "webm": "libopus"}
_SCHEMAS = "http://schemas.openxmlformats.org"


def docx(*blocks: str | list[list[str]]) -> bytes:
    """A string is a paragraph, a list of rows a table."""

    def markup(block):
        if isinstance(block, str):
            return "".join(f"<w:p><w:r><w:t>{escape(line)}</w:t></w:r></w:p>" for line in block.split("\n"))
        rows = ("".join(f"<w:tc>{markup(cell)}</w:tc>" for cell in row) for row in block)
        return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>"

    return docx_of_markup("".join(map(markup, blocks)))


def docx_of_markup(body: str, **parts: str) -> bytes:
    output = BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for name, markup in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(
                f"word/{name}.xml",
                f'<w:{name} xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:a="{_SCHEMAS}/drawingml/2006/main" '
                f'xmlns:r="{_SCHEMAS}/officeDocument/2006/relationships">{markup}</w:{name}>',
            )
    return output.getvalue()


def xlsx(*, hidden: str = "", **sheets: list[list]) -> bytes:
    """Sheets by name. A cell is a value, or a value and its number format."""
    from openpyxl import Workbook

    book, output = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == hidden else "visible"
        for y, row in enumerate(rows, 1):
            for x, cell in enumerate(row, 1):
                if isinstance(cell, tuple):
                    sheet.cell(y, x, cell[0]).number_format = cell[1]
                else:
                    sheet.cell(y, x, cell)
    book.save(output)
    return output.getvalue()


def pdf(*pages: str) -> bytes:
    return typst.compile(
        b'#set text(font: "Noto Sans SC")\n#for words in json(bytes(sys.inputs.pages)) { page(words) }',
        font_paths=typst.Fonts(False, False, [str(files("greenlight.media") / "fonts")]),
        sys_inputs={"pages": json.dumps(pages)},
    )


def clip(
    seconds: float,
    size: tuple[int, int] = (64, 48),
    sound: bool = False,
    *,
    format: str = "mp4",
    rotation: int = 0,
    options: dict[str, str] | None = None,
) -> bytes:
    """Fades from blue to red, with a white square at the top left. Both sides must be even."""
    output = BytesIO()
    with av.open(output, "w", format, options=options) as container:
        video = container.add_stream("libvpx" if format == "webm" else "libx264", _FRAMES_PER_SECOND)
        video.codec_context.width, video.codec_context.height = size
        video.codec_context.gop_size = _FRAMES_PER_SECOND
        if rotation:
            video.set_display_rotation(rotation)
        if sound:
            audio = container.add_stream("libopus" if format == "webm" else "aac", 8000, layout="mono")
            silence = av.AudioFrame("s16", "mono", round(seconds * 8000))
            silence.planes[0].update(bytes(silence.planes[0].buffer_size))
            silence.sample_rate, silence.pts = 8000, 0
            container.mux(audio.encode(silence) + audio.encode())
        count = max(1, round(seconds * _FRAMES_PER_SECOND))
        for index in range(count):
            red = 255 * index // count
            image = Image.new("RGB", size, (red, 0, 255 - red))
            image.paste("white", (0, 0, size[0] // 4, size[1] // 4))
            container.mux(video.encode(av.VideoFrame.from_image(image)))
        container.mux(video.encode())
    return output.getvalue()


def sound(seconds: float, format: str = "wav", *, cover: bool = False) -> bytes:
    """A steady tone, as wav, mp3, m4a, aac, flac, ogg, webm or mp4."""
    output, rate = BytesIO(), 24000
    wave = array("h", (round(12000 * math.sin(math.tau * index / 60)) for index in range(60)))
    count = round(seconds * rate)
    tone = av.AudioFrame("s16", "mono", count, align=1)
    tone.planes[0].update((wave * (count // 60 + 1))[:count].tobytes())
    tone.sample_rate, tone.pts = rate, 0
    with av.open(output, "w", {"m4a": "mp4", "aac": "adts"}.get(format, format)) as container:
        audio = container.add_stream(_CODECS.get(format, "aac"), rate, layout="mono")
        if cover:
            art = container.add_stream("png", width=16, height=16, pix_fmt="rgb24")
            art.disposition = av.stream.Disposition.attached_pic
            container.mux(art.encode(av.VideoFrame.from_image(Image.new("RGB", (16, 16)))) + art.encode())
        container.mux(audio.encode(tone) + audio.encode())
    return output.getvalue()
