"""The linters refuse what Safari 15.4 or Chrome 100 lacks, and nothing that both have."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from scripts.npm_packages import linter
from scripts.programs import NPM
from tests.support.services import require

pytestmark = pytest.mark.slow
ROOT = Path(__file__).resolve().parents[1]
TOO_NEW_CSS = [
    'a::before { content: "x" / ""; }',
    'a::before { content: counter(n) / ""; }',
    "a { width: 100cqw; }",
    "a { --card: clamp(44px, 100cqw / 16, 70px); }",
    "a:has(b) { color: red; }",
    "a { translate: 0 1px; }",
    "a { overflow: clip; }",
    "a { color: color-mix(in srgb, red, blue); }",
    "a { & b { color: red; } }",
    "@media (width > 10px) { a { color: red; } }",
]
TOO_NEW_JAVASCRIPT = [
    "class Board { static { print(); } }",
    "/(?<=a)b/.test('ab');",
    "/a/v.test('a');",
    "[2, 1].toSorted();",
    "Promise.withResolvers();",
    "AbortSignal.timeout(1);",
    "document.body.checkVisibility();",
    "document.body.inert = true;",
    "document.forms[0].requestSubmit();",
    "requestIdleCallback(print);",
]


def lint(name, folder, files):
    """What the linter says of these files, in a project that has no others."""
    (folder / "scripts").mkdir()
    shutil.copy(ROOT / "scripts" / "tsconfig.json", folder / "scripts")
    for path, lines in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text("\n".join(lines))
    as_json = ["--format" if name == "eslint" else "--formatter", "json", "-o", "report.json"]
    command = [*linter(require(NPM), name), *as_json, *files]
    assert subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode != 0
    return json.loads((folder / "report.json").read_text())


def test_css_that_is_too_new_is_refused(tmp_path):
    lines = [*TOO_NEW_CSS, ":is(a, b):focus-visible { aspect-ratio: 5 / 7; inset: 0; }"]
    (report,) = lint("stylelint", tmp_path, {"static/page.css": lines})
    assert {lines[each["line"] - 1] for each in report["warnings"]} == set(TOO_NEW_CSS)


def test_javascript_that_is_too_new_is_refused_and_the_check_for_old_browsers_is_es5(tmp_path):
    lines = [*TOO_NEW_JAVASCRIPT, "export class Row { #last = [1].at(-1) ?? 0; }"]
    files = {"static/page.js": lines, "static/site/browser-check.js": ["var a;", "let b;"]}
    page, check = lint("eslint", tmp_path, files)
    assert {lines[each["line"] - 1] for each in page["messages"]} == set(TOO_NEW_JAVASCRIPT)
    assert [each["line"] for each in check["messages"]] == [2]
