"""Makes documents for tests. A page lists `(x, y, text)` or `(x, y, text, size)`, in points from the top left."""

import io
from email.message import EmailMessage
from pathlib import Path

import pypdfium2 as pdfium

from intake_desk_documents.formats import examine
from intake_desk_documents.limits import Limits


def pdf(*pages, attachment=None, turn=False, garbled=False):
    """A PDF with native text. `turn` prints it sideways, and `garbled` gives its font a wrong character map."""
    character_map = b"/ToUnicode %d 0 R" % (4 + 2 * len(pages)) if garbled else b""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>"
        % (len(pages), b" ".join(b"%d 0 R" % (4 + 2 * n) for n in range(len(pages)))),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding%s>>" % character_map,
    ]
    for page in pages:
        stream = b"\n".join(_shown(turn, *item) for item in page)
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 %s]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>"
            % (b"842 595" if turn else b"595 842", len(objects) + 2)
        )
        objects.append(b"<</Length %d>>\nstream\n%s\nendstream" % (len(stream), stream))
    if garbled:
        shifted = b"begincmap 1 beginbfrange <21> <7a> <0024> endbfrange endcmap"
        objects.append(b"<</Length %d>>\nstream\n%s\nendstream" % (len(shifted), shifted))
    content, table = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    content += b"xref\n0 %d\n%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (
        size,
        table,
        size,
        len(content),
    )
    if attachment is None:
        return content
    with pdfium.PdfDocument(content) as document, io.BytesIO() as out:
        document.new_attachment("data.xml").set_data(attachment)
        document.save(out)
        return out.getvalue()


def _shown(turn, x, y, text, size=10):
    matrix = f"0 1 -1 0 {y} {x}" if turn else f"1 0 0 1 {x} {842 - y}"
    return f"BT /F {size} Tf {matrix} Tm <{text.encode('cp1252').hex()}> Tj ET".encode()


def rows(*lines, top=60, columns=(50, 330, 470)):
    """A page from lines whose columns are split by "|". A cell that starts with "# " is printed large."""
    return [
        (x, top + 18 * number, *((text[2:], 16) if text.startswith("# ") else (text,)))
        for number, line in enumerate(lines)
        for x, text in zip(columns, map(str.strip, line.split("|")), strict=False)
        if text
    ]


def picture(page, height=842, scale=1.6):
    """The top of a page as a scanner would see it."""
    with pdfium.PdfDocument(pdf(page)) as document:
        return document[0].render(scale=scale, crop=(0, 842 - height, 0, 0)).to_pil().convert("RGB")


def saved(image, kind, **options):
    with io.BytesIO() as out:
        image.save(out, kind, **options)
        return out.getvalue()


def read(content, **limits):
    """The type, notes and field values of a file, read in this process."""
    document = examine(content, Limits(**limits))
    return {"type": document.kind, "notes": list(document.notes)} | {
        name: found.value for name, found in document.fields.items()
    }


def printed(*lines, **options):
    return read(pdf(rows(*lines, **options)))


def sample(name):
    return (Path(__file__).parent / "samples" / name).read_bytes()


def typed(*lines):
    """A plain text file whose columns are split by "|"."""
    padded = (
        "".join(cell.strip().ljust(34 if at == 0 else 16) for at, cell in enumerate(line.split("|"))) for line in lines
    )
    return "\n".join(map(str.rstrip, padded)).encode()


def mail(body="Please find it attached.", **attachments):
    message = EmailMessage()
    message["From"], message["Subject"] = "billing@example.com", "Invoice"
    message.set_content(body)
    for name, content in attachments.items():
        message.add_attachment(content, maintype="application", subtype="octet-stream", filename=name)
    return message.as_bytes()


def edited(name, *pairs):
    """An XML sample with each `(old, new)` replaced."""
    text = sample(f"{name}.xml").decode()
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text.encode()


def items(content):
    return [
        (each.description, each.quantity, each.unit_price, each.amount) for each in examine(content, Limits()).lines
    ]
