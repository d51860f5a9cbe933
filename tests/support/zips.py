"""Downloads, as their user would see them."""

import io
import json
from urllib.parse import unquote
from zipfile import ZIP_STORED, ZipFile

import pypdfium2


def name_of(response):
    assert response.is_success, response.text
    return unquote(response.headers["content-disposition"].partition("''")[2])


def unzipped(response):
    assert response.is_success, response.text
    with ZipFile(io.BytesIO(response.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=ZIP_STORED):
    with ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def handed_over(canvas, **query):
    """The files, and their manifest."""
    files = unzipped(canvas.studio.get(f"/canvases/{canvas.id}/handover", params=query))
    return files, json.loads(files.pop("manifest.json"))


def take_file(canvas, title, format):
    return canvas.studio.get(f"/takes/{canvas.node(title)['take_id']}/file", params={"format": format})


def pdf_text(response):
    return pypdfium2.PdfDocument(response.content)[0].get_textpage().get_text_range()
