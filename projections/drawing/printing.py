"""The drawing as PDF and PNG, through typst. The SVG goes in as data, and is never read as markup."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from projections.drawing.canvas import in_its_own_fonts
from projections.drawing.pages import Drawing

_PIXELS_PER_INCH = 200
_PAGES = b"""
#set document(title: sys.inputs.title)
#set page(width: float(sys.inputs.width) * 1pt, height: auto, margin: 0pt)
#for index in range(int(sys.inputs.pages)) {
  page(image(bytes(sys.inputs.at(str(index))), format: "svg", width: 100%))
}
"""


class Printer:
    """Makes PDF and PNG files, using typst's own fonts, any in `folders`, and optionally the system's."""

    def __init__(self, folders: Sequence[Path] = (), *, system_fonts: bool = True) -> None:
        import typst

        self._typst = typst
        self._fonts = typst.Fonts(include_system_fonts=system_fonts, font_paths=list(map(str, folders)))

    def pdf(self, drawing: Drawing) -> bytes:
        return self._compile(_PAGES, _inputs(drawing, drawing.each_page()), format="pdf")

    def png(self, drawing: Drawing) -> bytes:
        return self._compile(_PAGES, _inputs(drawing, [drawing.svg()]), format="png", ppi=_PIXELS_PER_INCH)

    def cards(self, data: str) -> bytes:
        """Lay out player cards and their rules, from the JSON that `cards.typ` takes."""
        return self._compile((files(__package__) / "cards.typ").read_bytes(), {"data": data}, format="pdf")

    def lacking(self, text: str) -> str:
        """Return the characters that no font has, which would print as boxes."""
        unusual = "".join(dict.fromkeys(letter for letter in text if not letter.isascii()))
        return "" if self._has(unusual) else "".join(letter for letter in unusual if not self._has(letter))

    def _has(self, text: str) -> bool:
        """Say whether the fonts cover this text. Typst refuses to make an archival PDF if they do not."""
        try:
            self._compile(b"#sys.inputs.text", {"text": text}, format="pdf", pdf_standards="a-2b")
        except self._typst.TypstError:
            return False
        return True

    def _compile(self, source: bytes, inputs: dict[str, str], **options: Any) -> bytes:
        made = self._typst.compile(source, sys_inputs=inputs, font_paths=self._fonts, **options)
        assert isinstance(made, bytes)
        return made


def _inputs(drawing: Drawing, pages: list[str]) -> dict[str, str]:
    about = {"title": drawing.title, "width": str(drawing.size[0]), "pages": str(len(pages))}
    return about | {str(index): in_its_own_fonts(page) for index, page in enumerate(pages)}
