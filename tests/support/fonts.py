"""Small real fonts whose every character is a solid block."""

from io import BytesIO
from string import ascii_letters, digits

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen


def font(family="Blocks", characters=ascii_letters + digits, truetype=True) -> bytes:
    def glyph(solid):
        pen = TTGlyphPen(None) if truetype else T2CharStringPen(600, None)
        if solid:
            pen.moveTo((50, 0))
            for corner in ((50, 700), (550, 700), (550, 0)):
                pen.lineTo(corner)
            pen.closePath()
        return pen.glyph() if truetype else pen.getCharString()

    names = {ord(character): f"u{ord(character):05X}" for character in characters}
    glyphs = {".notdef": glyph(False)} | {name: glyph(True) for name in names.values()}
    builder = FontBuilder(1000, isTTF=truetype)
    builder.updateHead(created=3_600_000_000, modified=3_600_000_000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    if truetype:
        builder.setupGlyf(glyphs)
    else:
        builder.setupCFF("Blocks", {}, glyphs, {})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (600, 50)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": "Blocks"})
    builder.setupOS2()
    builder.setupPost()
    output = BytesIO()
    builder.save(output)
    return output.getvalue()
