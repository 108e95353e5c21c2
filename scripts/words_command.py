"""What scripts/words runs."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from po_files import Catalog, clashes, fits, key
from project_venv import ROOT

from games.translations import APPS

BETWEEN_FORMS = " || "


def main() -> None:
    given = _arguments()
    every = {app: Catalog(ROOT, app) for app in APPS}
    chosen = [every[app] for app in given.apps or APPS]
    _borrow(chosen, list(every.values()))
    refused = []
    if given.add:
        refused = add(given.add.read_text(encoding="utf-8").splitlines(), chosen)
    for catalog in chosen:
        catalog.save()
        _print_untranslated(catalog)
    if faults := [*refused, *clashes(list(every.values()))]:
        sys.exit("\n".join(faults))


def _arguments() -> Namespace:
    parser = ArgumentParser(
        prog="scripts/words",
        description="Update the Spanish catalogs from the source, and list each untranslated "
        "message as `KEY English`.",
    )
    parser.add_argument("apps", nargs="*", metavar="APP", help=f"only these of {', '.join(APPS)}")
    parser.add_argument(
        "--add",
        type=Path,
        metavar="FILE",
        help=f"store its `KEY Spanish` lines; a plural is `KEY one{BETWEEN_FORMS}many`",
    )
    given = parser.parse_args()
    if unknown := set(given.apps) - set(APPS):
        parser.error(f"there is no app called {unknown.pop()}")
    if given.add and not given.add.is_file():
        parser.error(f"there is no file called {given.add}")
    return given


def add(lines: list[str], catalogs: list[Catalog]) -> list[str]:
    """Store the lines that fit, and say why each of the others does not."""
    by_key = {key(message): message for catalog in catalogs for message in catalog.marked}
    refused = []
    for line in lines:
        name, _, spanish = line.strip().partition(" ")
        if not name or name.startswith("#"):
            continue
        forms = spanish.strip().replace(r"\n", "\n").split(BETWEEN_FORMS)
        if name not in by_key:
            refused.append(f"No message has this key: {line}")
        elif not all(forms) or not fits(by_key[name], forms):
            refused.append(f"The gaps or forms differ from the English: {line}")
        else:
            for catalog in catalogs:
                if by_key[name] in catalog.marked:
                    catalog.translate(by_key[name], forms)
    return refused


def _borrow(catalogs: list[Catalog], lenders: list[Catalog]) -> None:
    for catalog in catalogs:
        for message in catalog.untranslated():
            for lender in lenders:
                if message in lender.spanish and message not in lender.fuzzy:
                    catalog.translate(message, lender.spanish[message])


def _print_untranslated(catalog: Catalog) -> None:
    messages = catalog.untranslated()
    heading = ""
    for message in messages:
        if catalog.marked[message] != heading:
            heading = catalog.marked[message]
            print(f"# {heading}")
        if message.context:
            print(f"# In the sense of: {message.context}")
        english = BETWEEN_FORMS.join(filter(None, [message.english, message.plural]))
        print(key(message), english.replace("\n", r"\n"))
    where = catalog.path.relative_to(ROOT)
    print(f"# {where} lacks {len(messages)} of its {len(catalog.marked)} messages.")


if __name__ == "__main__":
    main()
