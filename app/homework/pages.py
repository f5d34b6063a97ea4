"""Lay out a Paper on A4 pages, with margins wide enough to print on Letter too."""

import io
from collections.abc import Iterator
from typing import Any

from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    HRFlowable,
    Image,
    KeepTogether,
    PageTemplate,
    Paragraph,
    Spacer,
)

from app.homework.fonts import FONTS
from app.homework.paper import Paper, Section, Words, labelled
from app.homework.reportlab_markup import MarkupWriter
from app.lessons.markup import Span
from app.lessons.questions import LETTERS
from app.plotting.fonts import NO_FONT
from app.plotting.layout import Size
from app.plotting.page import side_by_side
from app.words import shortened

rl_config.useA85 = False  # pictures are then smaller, and much quicker to write

# In points. Letter is 50 points shorter than A4.
LEFT = 54
TOP = 48
BOTTOM = 78
FOOT = 60
WIDTH = A4[0] - 2 * LEFT
HEIGHT = A4[1] - TOP - BOTTOM
DPI = 200
# In inches. Two steps fit on a page, but a plot to read a number from must be larger.
PLOT_HEIGHT = 2.55
HEIGHT_TO_READ_FROM = 3.7


def _style(size: float, after: float, **more: Any) -> ParagraphStyle:
    sizes = {"fontSize": size, "leading": 1.4 * size, "spaceAfter": after}
    return ParagraphStyle("", fontName=FONTS[""], autoLeading="max", **sizes, **more)


_TITLE = _style(18, 6)
_HEADING = _style(12.5, 5, spaceBefore=18)
_BODY = _style(10.5, 6)
_KIND = _style(13, 2)
_FORMULA = _style(12, 8, alignment=1)
_REMARK = _style(9, 5, textColor="#444444")
_FOOTER = _style(8, 0, textColor="#444444")
_CONTINUED = _style(10.5, 2, spaceBefore=10)
_CHOICE = _style(
    10.5, 4, leftIndent=40, bulletIndent=6, bulletFontName=FONTS[""], bulletFontSize=11
)


class Pages:
    """Iterate over `drawing` first, which uses Matplotlib. Then `pdf` may run in any thread."""

    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        self._writer = MarkupWriter(WIDTH - _CHOICE.leftIndent)
        self._sections: list[tuple[list[Flowable], list[bytes]]] = []
        self._head = self._heading()
        title = shortened(paper.title, 36)
        self._footer = self._words([Span(f"{paper.kind} · {title} · {self._variant}")], _FOOTER)

    @property
    def _variant(self) -> str:
        return f"Variant {self._paper.variant}"

    def _words(self, words: Words, style: ParagraphStyle, bullet: str | None = None) -> Paragraph:
        return Paragraph(self._writer.markup(words, style.fontSize), style, bullet)

    def _heading(self) -> list[Flowable]:
        paper = self._paper
        parts = [
            self._words([Span(paper.kind.upper(), style="bold")], _KIND),
            self._words([Span(paper.title, style="bold")], _TITLE),
            self._words([Span(" · ".join(filter(None, [self._variant, paper.date])))], _BODY),
        ]
        if paper.name is not None:
            name = self._words(labelled("Name", [Span(paper.name or "_" * 60)]), _BODY)
            parts += [Spacer(0, 0 if paper.name else 12), name]
        return [*parts, HRFlowable("100%", color="black", spaceBefore=4)]

    def drawing(self) -> Iterator[int]:
        """Pauses before each picture, and gives the number of the step that it belongs to."""
        for number, section in enumerate(self._paper.sections, 1):
            yield number
            texts = list(self._texts(section))
            pictures = []
            for first in range(0, len(section.plots), 2):
                yield number
                pair = section.plots[first : first + 2]
                height = PLOT_HEIGHT if section.blank is None else HEIGHT_TO_READ_FROM
                pictures.append(side_by_side(pair, Size(WIDTH / 72, height, 8, DPI), "png"))
            self._sections.append((texts, pictures))

    def _texts(self, section: Section) -> Iterator[Flowable]:
        yield self._words([Span(section.title, style="bold")], _HEADING)
        if section.question:
            yield self._words(section.question, _BODY)
        for number, (letter, choice) in enumerate(zip(LETTERS, section.choices, strict=False), 1):
            box = "☒" if number == section.ticked else "☐"
            yield self._words(choice, _CHOICE, f"{box} {letter}.")
        if section.blank is not None:
            yield Spacer(0, 12)
            yield self._words(labelled("Answer", [Span(f"{'_' * 24} {section.blank}")]), _BODY)
        for line in range(section.lines):
            yield Spacer(0, 22 if line else 16)
            yield HRFlowable("100%", thickness=0.4, color="grey")
        yield Spacer(0, 8 if section.lines else 4)
        yield from (self._words(text, _BODY) for text in section.texts if text)
        if section.formula:
            yield self._words([Span(section.formula, "math")], _FORMULA)
        yield from (self._words([Span(each, style="italic")], _REMARK) for each in section.remarks)

    def _flowables(self) -> Iterator[Flowable]:
        head = self._head
        if not self._writer.complete:
            head = [*head, Paragraph(NO_FONT, _REMARK)]
        for number, (texts, pictures) in enumerate(self._sections, 1):
            # The heading stays with the first step, or it might be left alone on its page.
            plots = [_plot(png) for png in pictures]
            yield KeepTogether([*(head if number == 1 else ()), *texts, *plots[:2]])
            for plot in plots[2:]:
                yield KeepTogether([Paragraph(f"Step {number}, continued", _CONTINUED), plot])

    def _foot(self, canvas: Any, document: Any) -> None:
        self._footer.wrap(WIDTH - 40, BOTTOM)
        self._footer.drawOn(canvas, LEFT, FOOT - 3)
        canvas.setFont(FONTS[""], _FOOTER.fontSize)
        canvas.drawRightString(LEFT + WIDTH, FOOT, f"Page {document.page}")

    def pdf(self) -> bytes:
        content = io.BytesIO()
        paper = self._paper
        frame = Frame(LEFT, BOTTOM, WIDTH, HEIGHT, 0, 0, 0, 0)
        BaseDocTemplate(
            content,
            pagesize=A4,
            pageTemplates=[PageTemplate(frames=[frame], onPage=self._foot)],
            title=f"{paper.kind}: {shortened(paper.title, 200)}",
            author=shortened(paper.name or "", 200),
            subject=self._variant,
            creator="Perceptron Lab",
            initialFontName=FONTS[""],
        ).build(list(self._flowables()))
        return content.getvalue()


def _plot(png: bytes) -> Image:
    image = Image(io.BytesIO(png), WIDTH, HEIGHT, "proportional", mask=None)
    image.spaceBefore = 4
    return image


def pdf_of(paper: Paper) -> bytes:
    pages = Pages(paper)
    for _ in pages.drawing():
        pass
    return pages.pdf()
