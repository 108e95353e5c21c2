import json
import subprocess
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from clients.server import MANAGE, environment

CASES = Path(__file__).parent / "cases"
LEGAL = sorted(path for path in CASES.glob("*.json") if ".review" not in path.name)
ILLEGAL = sorted((CASES / "illegal").glob("*.json"))


def review(*arguments):
    output = StringIO()
    call_command("review", *map(str, arguments), stdout=output)
    return output.getvalue()


def load(name):
    return json.loads((CASES / name).read_text(encoding="utf-8"))


def saved(folder, record):
    path = folder / "record.json"
    path.write_text(json.dumps(record))
    return path


def test_the_cases_are_all_there():
    assert (len(LEGAL), len(ILLEGAL)) == (22, 29)


@pytest.mark.parametrize("path", LEGAL, ids=lambda path: path.stem)
def test_a_record_gets_exactly_its_known_review(path):
    expected = load(f"{path.stem}.review.json")
    actual = json.loads(review("--json", path))
    fixed_fields = {field for step in expected["steps"] for field in step}
    assert actual["winner"] == expected["winner"]
    assert [
        {field: step[field] for field in fixed_fields & set(step)} for step in actual["steps"]
    ] == expected["steps"]


@pytest.mark.parametrize("path", ILLEGAL, ids=lambda path: path.stem)
def test_an_illegal_move_is_named_by_file_and_index(path):
    last = len(load(path)["moves"]) - 1
    with pytest.raises(CommandError, match=rf"{path.name}: move {last}: \w"):
        review(path)


@pytest.mark.parametrize("name", ["mystic-starter-two", "davinci-dashes-two"])
def test_a_record_may_stop_at_any_move(name, tmp_path):
    record = load(f"{name}.json")
    whole = json.loads(review("--json", CASES / f"{name}.json"))
    for length in range(len(record["moves"])):
        cut = saved(tmp_path, record | {"moves": record["moves"][:length]})
        steps = [step for step in whole["steps"] if step["move"] < length]
        assert json.loads(review("--json", cut)) == {"winner": None, "steps": steps}


def test_a_record_that_stops_between_rounds_needs_no_hands_for_the_next(tmp_path):
    record = load("mystic-starter-two.json")
    record["deal"]["rounds"][1:] = []
    assert "stops before" in review(saved(tmp_path, record | {"moves": record["moves"][:6]}))
    with pytest.raises(CommandError, match="move 6: A new round starts here"):
        review(saved(tmp_path, record))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_record_reads_the_same_however_it_was_saved(encoding, tmp_path):
    original = CASES / "mystic-unfinished.json"
    text = json.dumps(load(original), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    (tmp_path / "copy.json").write_bytes(text.encode(encoding))
    assert review("--json", tmp_path / "copy.json") == review("--json", original)


def test_only_a_record_that_is_not_unicode_has_its_encoding_named(tmp_path, capsys):
    record = load("mystic-unfinished.json")
    path = saved(tmp_path, record)
    call_command("review", path)
    assert capsys.readouterr().err == ""

    record["players"][0] = "Zoë"
    text = json.dumps(record, ensure_ascii=False)
    path.write_bytes(text.encode("cp1252"))
    call_command("review", path)
    said = capsys.readouterr()
    assert "with Zoë" in said.out
    assert "read as cp1252" in said.err

    path.write_bytes(text.encode("mac-roman"))
    call_command("review", "--encoding", "mac-roman", path)
    said = capsys.readouterr()
    assert ("with Zoë" in said.out, said.err) == (True, "")
    with pytest.raises(CommandError, match="not utf-8 text"):
        call_command("review", "--encoding", "utf-8", path)


def test_whole_numbers_may_be_written_with_a_point(tmp_path):
    original = CASES / "mystic-unfinished.json"
    record = json.loads(original.read_bytes(), parse_int=float)
    assert review("--json", saved(tmp_path, record)) == review("--json", original)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not JSON"),
        (b'{"format": 1,', "not JSON .line 1"),
        (b"\x81\x8d\x90", "not a game record"),
        (b"[" * 100_000, "not a game record"),
        (b"[]", "must be a JSON object"),
        (b" " * 5_000_001, "at most 5 MB"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_record_says_why(content, reason, tmp_path):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(CommandError, match=reason):
        review(tmp_path / "file")


@pytest.mark.parametrize("name", ["mystic-unfinished.json", "davinci-two.json"])
@pytest.mark.parametrize("field", ["format", "game", "players", "options", "deal", "moves"])
@pytest.mark.parametrize("junk", [True, "x", [1], {"top": 1, "tries": 9}], ids=str)
def test_a_malformed_field_is_refused(name, field, junk, tmp_path):
    with pytest.raises(CommandError, match=r"record\.json: .*must"):
        review(saved(tmp_path, load(name) | {field: junk}))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda deal: deal["pile"].pop(), "is nowhere"),
        (lambda deal: deal["pile"].append(deal["pile"][0]), "more than once"),
        (lambda deal: deal["pile"].append("B12"), "one of this game's"),
        (lambda deal: deal["rows"][0].reverse(), "not in rising order"),
    ],
)
def test_an_impossible_deal_of_tiles_is_refused(change, reason, tmp_path):
    record = load("davinci-two.json")
    change(record["deal"])
    with pytest.raises(CommandError, match=reason):
        review(saved(tmp_path, record))


def test_the_readable_review_names_players_and_gives_sentences():
    text = review(CASES / "davinci-top-seven.json")
    assert "Cleo: Called 4 on a white tile" in text
    assert "It can't be 4: it sits to the left of the white 3." in text
    assert text.endswith("Ada won.\n")


def test_the_command_stops_at_a_bad_file_with_one_line_and_needs_no_data_folder(tmp_path):
    home = tmp_path / "home"
    command = [*MANAGE, "review", "--json", LEGAL[0], LEGAL[1], ILLEGAL[0], LEGAL[2]]
    result = subprocess.run(command, env=environment(home), capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stdout == review("--json", LEGAL[0], LEGAL[1])
    assert len(result.stderr.splitlines()) == 1
    assert not home.exists()


@pytest.mark.parametrize(("player", "shown"), [("Zoe\x1b", "Zoe "), (7, None), (None, None)])
def test_a_move_is_shown_under_its_own_player_if_it_names_one(tmp_path, player, shown):
    record = load("davinci-two.json")
    step = load("davinci-two.review.json")["steps"][0]["move"]
    move = record["moves"][step]
    move["player"] = player
    line = review(saved(tmp_path, record)).splitlines()[1]
    assert line.startswith(f"{step:4}  {shown or record['players'][move['seat']]}: ")
