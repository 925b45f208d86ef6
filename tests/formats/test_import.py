import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from pikmin_solver.cli import main
from pikmin_solver.formats.collection import all_stages
from pikmin_solver.formats.sources import read_boards
from tests.formats.dumps import CARDS, payload, record


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*files):
    return CliRunner().invoke(main, ["import", *map(str, files), "--out", "out"])


def stored():
    return {stage.number: stage.board.map_code for stage in all_stages(Path("out"))}


def snapshot():
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in Path("out").iterdir()}


def card(name, pikmin, number):
    Path(name).write_bytes(payload(record(f"###/#{pikmin}T/###", number - 1)))
    return name


def test_levels_take_their_cards_numbers():
    result = run(CARDS / "set-b.raw")
    assert result.exit_code == 0
    assert "set-b.raw#2: stage 5\n" in result.stdout
    assert "inferred" in result.stderr
    assert stored() == {
        stage.number: stage.board.map_code for stage in read_boards(str(CARDS / "set-b.raw"))
    }


def test_the_folder_is_plain_stage_files():
    Path("sheet.csv").write_text("../../[/bold]\x1b=1+1\n赤,空,宝", encoding="cp932")
    run("sheet.csv", card("a.bin", "B", 7))
    assert {path.name: data for path, (data, _) in snapshot().items()} == {
        "07.txt": b"title: a.bin\n###\n#BT\n###\n",
        "257.txt": b"title: ../../[/bold] =1+1\nR.T\n",
    }


def test_a_taken_number_is_never_overwritten_and_importing_twice_changes_nothing():
    Path("typed").write_text("R.T\n\nB.T\n\nR.T")
    files = "typed", card("a", "R", 256), card("b", "B", 256), card("c", "R", 9)
    assert "b: stage 259, as a different board has number 256" in run(*files).stdout
    red, blue = "###/#RT/###", "###/#BT/###"
    assert stored() == {9: red, 256: red, 257: "R.T", 258: "B.T", 259: blue}
    before = snapshot()
    again = run(*reversed(files))
    assert (again.exit_code, snapshot()) == (0, before)
    assert again.stdout.endswith("out: 6 already there.\n")


def test_a_card_takes_its_number_even_if_its_board_was_typed_in_before():
    Path("typed").write_text("###/#RT/###")
    run("typed", card("a", "R", 3))
    assert list(stored()) == [3, 257]


def test_a_file_of_the_user_keeps_its_number_whatever_it_holds():
    Path("out").mkdir()
    Path("out/3.txt").write_text("my notes")
    run(card("a", "R", 3))
    assert sorted(path.name for path in snapshot()) == ["257.txt", "3.txt"]
    assert Path("out/3.txt").read_text() == "my notes"


def test_other_minigames_are_passed_over_with_a_line_each():
    result = run(CARDS / "no-marching-a.raw", CARDS / "multi-strip.raw")
    assert result.exit_code == 0
    assert "no-marching-a.raw: passed over, no Marching level: a card for Plucking" in result.stdout
    assert "multi-strip.raw: passed over, no Marching level: a card for Connecting" in result.stdout
    assert list(stored()) == [4, 5, 6, 66]


@pytest.mark.parametrize("bad", ["missing.raw", "not-pikmin.raw", "set-b-truncated.raw"])
def test_a_bad_file_does_not_stop_the_rest(bad):
    result = run(CARDS / bad, CARDS / "mixed-p.raw")
    assert result.exit_code == 2
    assert bad in result.stderr
    assert list(stored()) == [65]


def test_a_folder_is_searched_but_for_hidden_files_and_the_output():
    Path("deep/er").mkdir(parents=True)
    shutil.copy(CARDS / "mixed-p.raw", "deep/er")
    Path(".DS_Store").write_bytes(b"\0\0")
    assert run(".").exit_code == 0
    assert run(".").stdout.endswith("out: 1 already there.\n")


def test_nothing_to_import_or_nowhere_to_put_it():
    Path("empty").mkdir()
    assert "no files to import" in run("empty").stderr
    Path("out").write_text("a file")
    result = run(CARDS / "mixed-p.raw")
    assert (result.exit_code, Path("out").read_text()) == (2, "a file")
    assert "stage folder out" in result.stderr
