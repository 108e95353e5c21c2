"""The Spanish catalogs, and the tool that keeps them."""

import gettext
from pathlib import Path

import pytest
from po_files import Catalog, clashes, key
from words_command import add

from games.translations import APPS, compile_catalogs

ROOT = Path(__file__).parents[1]
SOURCE = """
phrase("Hi, {name}", name=name)
counted("A tile", "{count} tiles", 2)
"""
TEMPLATE = """
{% translate "Out" context "game" %} {{ missing|default:_("None") }}
{% blocktranslate trimmed %}<b>{{ share }}%</b>
  right{% endblocktranslate %}
"""
SPANISH = [
    "Hola, {name}",
    "Una ficha || {count} fichas",
    "Fuera",
    "Nada",
    "<b>%(share)s%%</b> bien",
]


def test_every_message_in_the_source_has_one_sound_translation():
    catalogs = [Catalog(ROOT, app) for app in APPS]
    faults = [fault for catalog in catalogs for fault in catalog.faults()]
    faults += clashes(catalogs)
    assert all(catalog.marked for catalog in catalogs)
    assert not faults, "\n".join(["Mend these with scripts/words:", *faults])


@pytest.fixture
def catalog(tmp_path):
    """A small app's, fully translated."""
    for name, text in {"games/a.py": SOURCE, "templates/games/a.html": TEMPLATE}.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    made = Catalog(tmp_path, "games")
    lines = [f"{key(each)} {text}" for each, text in zip(made.marked, SPANISH, strict=True)]
    assert add(lines, [made]) == []
    made.save()
    return made


def test_added_translations_are_compiled_without_gettexts_programs(catalog, tmp_path):
    compile_catalogs(tmp_path)
    spanish = gettext.translation("django", tmp_path / "games" / "locale", ["es"])
    assert spanish.ngettext("A tile", "{count} tiles", 2) == "{count} fichas"
    assert spanish.pgettext("game", "Out") == "Fuera"
    assert spanish.gettext("<b>%(share)s%%</b> right") == "<b>%(share)s%%</b> bien"


@pytest.mark.parametrize(
    ("old", "new", "faults"),
    [
        ("Nada", "Ninguno", []),
        ('"Nada"', '""', ["Untranslated"]),
        ('"Una ficha"', '""', ["Untranslated"]),
        ('msgid "None"', '#, fuzzy\nmsgid "None"', ["Fuzzy"]),
        ('msgid "None"', 'msgid "Nothing"', ["Untranslated", "Obsolete"]),
        ("Hola, {name}", "Hola, {nombre}", ["Mismatched gaps"]),
        ("{count} fichas", "fichas", ["Mismatched gaps"]),
        ("</b> bien", " bien", ["Mismatched gaps"]),
    ],
)
def test_a_fault_in_a_catalog_is_found(old, new, faults, catalog, tmp_path):
    catalog.path.write_text(catalog.path.read_text().replace(old, new))
    assert [each.partition(":")[0] for each in Catalog(tmp_path, "games").faults()] == faults


def test_a_line_that_does_not_fit_is_refused_and_loses_nothing(catalog):
    greeting = next(iter(catalog.marked))
    assert len(add([f"{key(greeting)} Hola", "000000 Hola"], [catalog])) == 2
    assert catalog.spanish[greeting] == ["Hola, {name}"]


def test_two_catalogs_may_not_translate_a_message_differently(catalog, tmp_path):
    other = Catalog(tmp_path, "games")
    assert list(clashes([catalog, other])) == []
    other.translate(next(iter(other.marked)), ["Buenas, {name}"])
    assert len(list(clashes([catalog, other]))) == 1


def test_moving_code_leaves_a_catalog_as_it_is(catalog, tmp_path):
    before = catalog.path.read_text()
    (tmp_path / "games" / "a.py").unlink()
    (tmp_path / "games" / "b.py").write_text("\n".join(reversed(SOURCE.splitlines())))
    Catalog(tmp_path, "games").save()
    assert catalog.path.read_text() == before
