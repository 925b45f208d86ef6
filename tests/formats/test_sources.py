import io
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from pikmin_solver import BadInput, Board, load_stage
from pikmin_solver.formats.collection import all_stages
from pikmin_solver.formats.sources import read_boards
from pikmin_solver.formats.stage import Stage, Unreadable
from tests.formats.dumps import sample


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A stage folder with gaps, inside an empty working folder."""
    monkeypatch.chdir(tmp_path)
    folder = Path("mine")
    folder.mkdir()
    files = {"01.txt": "title: One\nR.T", "3.CSV": "B,.,T", "257.txt": "Y.T", "notes.txt": "hello"}
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def message(*arguments, **options):
    (item,) = read_boards(*arguments, **options)
    return item.message


def test_the_bundled_stages():
    stages = all_stages()
    assert [(stage.number, stage.collection) for stage in stages] == [
        (number, "bundled") for number in range(1, 69)
    ]
    assert load_stage(28) == stages[27].board == read_boards("28")[0].board
    with pytest.raises(BadInput, match=r"no stage 69 in the bundled stages: .* 1-68"):
        load_stage(69)


def test_a_stage_folder(folder):
    assert read_boards("1", folder) == [Stage("stage 1", Board.parse("R.T"), "One", 1, "mine")]
    assert [stage.number for stage in all_stages(folder)] == [1, 3, 257]
    assert [stage.number for stage in read_boards("1-10", folder)] == [1, 3]
    assert read_boards("３", folder)[0].board == load_stage(3, "mine") == Board.parse("B.T")
    assert message("2", folder) == "no stage 2 in mine: the numbers there are 1, 3, 257"
    assert message("9-4", folder).startswith("no stage from 9 to 4")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("01.txt", "R.x", "line 1, column 3"),
        ("01.txt", "R.T\n\nB.T", "more than one board"),
        ("1.txt", "B.T", "more than one board"),
    ],
)
def test_a_bad_stage_hides_no_other(folder, name, text, cause):
    (folder / name).write_text(text)
    first, *others = all_stages(folder)
    assert first.name == "stage 1"
    assert cause in first.message
    assert name in first.message
    assert [stage.number for stage in others] == [3, 257]


@pytest.mark.parametrize(("name", "cause"), [("gone", "cannot read"), (".", "no stages in")])
def test_a_missing_or_empty_folder(name, cause):
    with pytest.raises(BadInput, match=cause):
        all_stages(Path(name))
    assert cause in message("1", Path(name))


def test_a_number_comes_before_a_file_and_a_file_before_a_code(folder):
    for name in "1", "R.T":
        Path(name).write_text("W.T")
    assert read_boards("1", folder)[0].board.map_code == "R.T"
    assert read_boards("R.T")[0].board.map_code == "W.T"
    assert read_boards("123RT")[0].name == "map_code"


def test_a_code_too_long_for_a_file_name():
    code = "RT" + "(12)" * 30 + f"/{'(15)' * 32}" * 10
    assert read_boards(code)[0].board.map_code == code


@pytest.mark.parametrize(
    "name", ["levels.txt", "01.txt", "b.raw", "boards/01.txt", "../b2", "B001", "stage", "", "a\0"]
)
def test_a_mistyped_file_name_is_a_missing_file(name):
    assert "no such file" in message(name)


def test_a_mistyped_code_is_not():
    assert message("###/#RQ/#T#") == "map_code: line 1, column 7: unknown symbol 'Q'"
    assert "no treasure" in message("R..")


def test_a_folder_is_no_board():
    assert "--stages" in message("mine")


def test_levels():
    Path("card.txt").write_bytes(sample("set-b.raw"))
    stages = read_boards("card.txt")
    assert [stage.name for stage in stages] == ["card.txt#1", "card.txt#2", "card.txt#3"]
    assert read_boards("card.txt", level=2) == [stages[1]]
    assert message("card.txt", level=4) == "card.txt has no level 4: it has 3"


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO("赤空宝".encode("cp932"))))
    assert read_boards("-") == [Stage("stdin", Board.parse("R.T"), collection="stdin")]


def test_endless_standard_input(monkeypatch):
    endless = SimpleNamespace(read=lambda size: b"." * size)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=endless))
    assert read_boards("-") == [Unreadable("stdin", "stdin: too large: the limit is 8 MB")]


@pytest.mark.parametrize(
    ("piece", "count", "cause"),
    [
        (b".", 8 * 2**20 + 1, "too large: the limit is 8 MB"),
        (b"R/T\n", 300_001, "too many lines: the limit is 300,000"),
        (b".", 5_001, "line 1 is too long"),
        (b"", 0, "it holds no board"),
    ],
)
def test_limits(piece, count, cause):
    Path("big").write_bytes(piece * count)
    assert message("big").startswith(f"big: {cause}")


def test_ten_thousand_boards():
    Path("many").write_text("title: Small\n#####\n#R.T#\n#####\n\n" * 10_000)
    assert [stage.title for stage in read_boards("many")] == ["Small"] * 10_000


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
def test_a_file_name_is_harmless():
    Path("a\x1b[2Jb").write_text("R.T")
    assert read_boards("a\x1b[2Jb")[0].name == "a [2Jb"


@pytest.mark.parametrize(
    ("argument", "hint"), [("card.raw#2", "--level 2"), ("Rooo/oooT", "too few board symbols")]
)
def test_a_missing_file_suggests_the_likely_slip(argument, hint):
    (entry,) = read_boards(argument)
    assert hint in entry.message
