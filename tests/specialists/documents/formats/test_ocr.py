import socket

import pytest
from PIL import Image, ImageOps

from intake_desk import Workers
from intake_desk_documents.formats import examine, ocr
from intake_desk_documents.limits import Limits
from tests.specialists.documents.paper import picture, read, rows, saved

LINES = ("# Cafés Ñandú S.L.", "Factura número: 4471", "Fecha de emisión: 04/03/2026", "Importe total | 1.452,00 €")
SCAN = picture(rows(*LINES, top=30, columns=(20, 300)), height=110).crop((0, 0, 620, 176))
FIELDS = {"type": "invoice", "number": "4471", "date": "2026-03-04", "total": "1452.00", "currency": "EUR"}


def test_ocr_starts_and_reads_spanish_with_no_network(monkeypatch):
    def refuse(*_, **__):
        raise AssertionError("OCR reached for the network")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    ocr._engine.cache_clear()
    assert read(saved(SCAN, "PNG")).items() >= (FIELDS | {"issuer": "Cafés Ñandú S.L."}).items()


@pytest.mark.parametrize("degrees", [4, 90, 180])
def test_a_skewed_or_turned_scan_reads_as_a_straight_one(degrees):
    turned = SCAN.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    assert read(saved(turned, "JPEG", quality=85)).items() >= FIELDS.items()


def test_a_photo_is_shown_as_its_exif_says():
    exif = Image.Exif()
    exif[0x0112] = 2  # Mirrored, which no turning of the page would undo.
    assert read(saved(ImageOps.mirror(SCAN), "JPEG", exif=exif, quality=90)).items() >= FIELDS.items()


def test_black_text_on_a_transparent_background_is_read():
    ink = Image.new("RGBA", SCAN.size)
    ink.putalpha(ImageOps.invert(SCAN.convert("L")))
    assert read(saved(ink, "PNG")).items() >= FIELDS.items()


def test_a_scanned_pdf_past_the_page_limit_says_what_it_skipped():
    document = examine(saved(SCAN, "PDF", save_all=True, append_images=[SCAN]), Limits(max_ocr_pages=1))
    assert (document.form, document.pages, document.needs_ocr) == ("scanned_pdf", 2, True)
    assert (document.fields["total"].value, document.notes) == ("1452.00", ["pages_skipped"])


async def test_a_page_scanned_at_600_dpi_is_read_well_within_a_workers_memory():
    page = saved(picture(rows(*LINES), scale=600 / 72), "JPEG")
    document = await Workers(megabytes=800).run(examine, page, Limits())
    assert document.fields["total"].value == "1452.00"
