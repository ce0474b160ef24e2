import re

from tests.helpers.servers import ROOT


def test_no_script_writes_markup_or_knows_a_dice_system():
    scripts = {path.name: path.read_text("utf-8") for path in (ROOT / "cli/web/static").glob("*.js")}
    banned = r"(?i)innerHTML|outerHTML|insertAdjacentHTML|document\.write|\beval\(|brar|inside.pitch"
    assert "score.js" in scripts
    assert [name for name, text in scripts.items() if re.search(banned, text)] == []


def test_the_styles_use_nothing_that_safari_15_lacks():
    sheets = [*(ROOT / "cli/web/static").glob("*.css"), *(ROOT / "projections/site/static").glob("*.css")]
    lacking = r"color-mix\(|\((?:width|height) *[<>]|@container|\bsafe center|text-wrap|&"
    assert len(sheets) == 3
    assert [found for sheet in sheets for found in re.findall(lacking, sheet.read_text("utf-8"))] == []
