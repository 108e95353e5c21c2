"""Style sheets use logical properties only."""

import re
from pathlib import Path

import pytest

SHEETS = sorted((Path(__file__).parents[1] / "static").rglob("*.css"))
DECLARATION = re.compile(r"([\w-]+)\s*:([^;{}]*)(?=[;}])")
BOX_SHORTHANDS = {"margin", "padding", "inset", "border-width", "border-color", "border-style"}


def physical_declarations(css):
    declarations = DECLARATION.findall(re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL))
    return [f"{name}:{value}" for name, value in declarations if takes_sides(name, value)]


def takes_sides(name, value):
    if name in ("text-align", "float", "clear"):
        return value.strip() in ("left", "right")
    if name in BOX_SHORTHANDS:
        values = re.findall(r"(?:[^\s(]|\((?:[^()]|\([^()]*\))*\))+", value)
        return len(values) == 4 and values[1] != values[3]
    return not name.startswith("--") and not {"left", "right"}.isdisjoint(name.split("-"))


@pytest.mark.parametrize(
    "declaration",
    ["left: 0", "border-top-right-radius: 0", "text-align: left", "margin: 0 calc(1px + 1em) 0 0"],
)
def test_the_check_finds(declaration):
    assert physical_declarations(f"a:hover {{ color: red; {declaration} }}")


def test_no_style_sheet_says_left_or_right():
    found = [
        f"{sheet.parent.name}/{sheet.name} {declaration}"
        for sheet in SHEETS
        for declaration in physical_declarations(sheet.read_text(encoding="utf-8"))
    ]
    assert SHEETS
    assert found == []
