"""One outline of a page, written in each format by that format's own writer.

An outline is a list of ("heading", text), ("prose", text), ("list", texts) and ("table", rows).
"""

import io
import zipfile
from html import escape

import docx
import openpyxl
import pptx
from reportlab import platypus
from reportlab.lib.styles import getSampleStyleSheet


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def markdown(title, outline):
    def table(rows):
        return "\n".join(
            "| " + " | ".join(r) + " |" for r in (rows[0], "-" * len(rows[0]), *rows[1:])
        )

    ways = {
        "heading": "## {}".format,
        "prose": str,
        "list": lambda items: "\n".join(f"- {item}" for item in items),
        "table": table,
    }
    return "\n\n".join([f"# {title}", *(ways[form](part) for form, part in outline)]).encode()


def _fragment(outline):
    def each(tag, texts):
        return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)

    def table(rows):
        body = "".join(f"<tr>{each('td', row)}</tr>" for row in rows[1:])
        return f"<table><tr>{each('th', rows[0])}</tr>{body}</table>"

    ways = {
        "heading": lambda text: each("h2", [text]),
        "prose": lambda text: each("p", [text]),
        "list": lambda items: f"<ul>{each('li', items)}</ul>",
        "table": table,
    }
    return "".join(ways[form](part) for form, part in outline)


def html(title, outline):
    return (
        f"<!doctype html><html><head><meta charset='utf-8'><title>{title}</title></head><body>"
        f"<nav><a href='/'>Home</a></nav><main><h1>{title}</h1>{_fragment(outline)}</main>"
        "<footer>Made with care</footer></body></html>"
    ).encode()


def epub(title, outline, **extra):
    parts = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": "<container "
        'xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
        '<rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
        "OPS/book.opf": '<package xmlns="http://www.idpf.org/2007/opf"><metadata>'
        f'<title xmlns="http://purl.org/dc/elements/1.1/">{title}</title></metadata><manifest>'
        '<item id="a" href="a%20z.xhtml"/><item id="b" href="b.xhtml"/></manifest>'
        '<spine><itemref idref="b"/><itemref idref="a"/></spine></package>',
        **extra,
    }
    for name, half in (("b", outline[:2]), ("a z", outline[2:])):
        parts[f"OPS/{name}.xhtml"] = (
            '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head>'
            f"<body>{_fragment(half)}</body></html>"
        )
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in parts.items():
            packed.writestr(name, text)
    return stream.getvalue()


def _fill(table, rows):
    for number, row in enumerate(rows):
        for column, text in enumerate(row):
            table.cell(number, column).text = text


def word(title, outline):
    document = docx.Document()
    document.add_heading(title, 0)
    for form, part in outline:
        if form == "table":
            _fill(document.add_table(len(part), len(part[0])), part)
        else:
            style = {"heading": "Heading 1", "list": "List Bullet"}.get(form)
            for text in part if form == "list" else [part]:
                document.add_paragraph(text, style)
    return saved(document)


def slides(title, outline):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = title
    for form, part in outline:
        if form == "heading":
            slide = deck.slides.add_slide(deck.slide_layouts[1])
            slide.shapes.title.text = part
        elif form == "table":
            _fill(slide.shapes.add_table(len(part), len(part[0]), 0, 0, 9000, 9000).table, part)
        elif form == "list":
            for text in part:
                slide.placeholders[1].text_frame.add_paragraph().text = text
        else:
            slide.shapes.add_textbox(0, 0, 9000, 9000).text = part
    return saved(deck)


def pdf(title, outline, **options):
    """Prose may hold ReportLab's own tags."""
    styles = getSampleStyleSheet()
    story = [platypus.Paragraph(title, styles["Title"])]
    for form, part in outline:
        if form == "table":
            bold = [("FONTNAME", (0, 0), (-1, 0), "Helvetica-Bold")]
            story.append(platypus.Table(part, style=bold, repeatRows=1, spaceBefore=8))
        elif form == "list":
            story += [platypus.Paragraph(text, styles["Bullet"], bulletText="•") for text in part]
        else:
            story.append(
                platypus.Paragraph(part, styles["Heading2" if form == "heading" else "BodyText"])
            )

    def margin(canvas, page):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(70, 30, f"Page {page.page}")

    stream = io.BytesIO()
    platypus.SimpleDocTemplate(stream, **options).build(story, margin, margin)
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


WRITERS = {"md": markdown, "html": html, "epub": epub, "docx": word, "pptx": slides, "pdf": pdf}
