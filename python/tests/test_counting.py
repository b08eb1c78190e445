"""Counting gives what the command gives, from every kind of input."""

import io
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw

import gridcount

Command = Callable[..., list[dict[str, Any]]]


def grid(cells: int, gap: int = 0) -> Image.Image:
    """A grid of 60-pixel cells, with a gap of that many pixels in one inner side."""
    end = 60 * (cells + 1)
    image = Image.new("RGB", (end + 60, end + 60), "white")
    pen = ImageDraw.Draw(image)
    for at in range(60, end + 1, 60):
        pen.line([at, 59, at, end + 1], "black", 3)
        pen.line([59, at, end + 1, at], "black", 3)
    if gap:
        pen.rectangle([119, 150 - gap // 2, 121, 150 + gap // 2], "white")
    return image


def blank() -> Image.Image:
    return Image.new("RGB", (300, 300), "white")


@pytest.mark.parametrize(
    ("sample", "options", "flags"),
    [
        ("photo.jpg", {}, []),
        ("photo.jpg", {"ask": "How many 2x2 squares?"}, ["--ask", "How many 2x2 squares?"]),
        ("photo.jpg", {"ask": "How many wobbly squares?"}, ["--ask", "How many wobbly squares?"]),
        ("grid.txt", {"shapes": "squares, lines", "only": "2x2"}, ["--shapes=squares,lines", "--only=2x2"]),
        ("triangles.jpg", {"shapes": ["triangle"], "list": True}, ["--shapes=triangle", "--list"]),
        ("forty-squares.png", {"containing": [(100, 100)]}, ["--containing=100,100"]),
        ("worksheet.svg", {}, []),
        ("worksheet.svg", {"crop": (0, 0, 600, 600), "exact": True}, ["--crop=0,0,600,600", "--exact"]),
        ("birthday-square.jpg", {}, []),
    ],
)
def test_to_dict_is_the_commands_line(
    command: Command, samples: Path, sample: str, options: dict[str, Any], flags: list[str]
) -> None:
    assert [gridcount.answer(samples / sample, **options).to_dict()] == command(samples / sample, *flags)


def test_an_answer_has_its_counts_and_pictures(samples: Path, tmp_path: Path) -> None:
    answer = gridcount.answer(str(samples / "photo.jpg"), ask="How many squares?")
    assert (answer.status, answer.counts["squares"], answer.reply, answer.doubts) == ("sure", 40, 40, [])
    assert repr(answer).startswith("<Answer sure: 40 squares")
    for name in "a.png", "a.GIF", "a.json":
        answer.save(tmp_path / name)
    assert (tmp_path / "a.png").read_bytes() == answer.png() == answer._repr_png_()
    assert Image.open(tmp_path / "a.GIF").n_frames > 40
    assert Image.open(io.BytesIO(answer.sheet())).format == "PNG"
    assert gridcount.answer(tmp_path / "a.json").counts == answer.counts
    with pytest.raises(gridcount.OptionError, match=r"\.png"):
        answer.save(tmp_path / "a.jpg")


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "CMYK", "YCbCr", "I", "F"])
def test_a_pillow_image_of_any_mode(mode: str) -> None:
    assert gridcount.answer(grid(3).convert(mode)).counts["squares"] == 14


def test_a_pillow_image_is_turned_upright_as_its_file_is(tmp_path: Path) -> None:
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    page = Image.new("RGB", (700, 320), "white")
    page.paste(grid(3))
    page.save(tmp_path / "turned.png", exif=exif)
    from_file = gridcount.answer(tmp_path / "turned.png").to_dict()
    assert gridcount.answer(Image.open(tmp_path / "turned.png")).to_dict() == {**from_file, "file": "-"}


@pytest.mark.parametrize(
    "convert",
    [
        lambda rgb: rgb,
        lambda rgb: rgb[:, :, 0],
        lambda rgb: rgb[:, :, :1],
        lambda rgb: rgb[::-1].transpose(1, 0, 2),
        lambda rgb: rgb / 255,
        lambda rgb: rgb.astype(np.int64),
        lambda rgb: rgb.astype(np.uint16) * 257,
        lambda rgb: rgb[:, :, 0] > 0,
        lambda rgb: np.dstack([0 * rgb, 255 - rgb[:, :, 0]]),
    ],
)
def test_a_numpy_array_of_any_layout(convert: Callable[[Any], Any]) -> None:
    assert gridcount.answer(convert(np.asarray(grid(3)))).counts["squares"] == 14


def test_bytes_of_any_kind(samples: Path) -> None:
    data = (samples / "grid.txt").read_bytes()
    assert [gridcount.answer(kind(data)).counts["squares"] for kind in (bytes, bytearray, memoryview)] == [14] * 3


def test_no_figure_is_a_status(command: Command, tmp_path: Path) -> None:
    blank().save(tmp_path / "blank.png")
    answer = gridcount.answer(tmp_path / "blank.png")
    assert (answer.status, answer.counts, answer._repr_png_()) == ("no_figure", {}, None)
    assert [answer.to_dict()] == command(tmp_path / "blank.png")
    with pytest.raises(gridcount.GridcountError, match="no_figure"):
        answer.save(tmp_path / "answer.png")
    assert not (tmp_path / "answer.png").exists()


@pytest.mark.parametrize(
    ("source", "options", "error", "words"),
    [
        (b"\x89PNG\r\n\x1a\n", {}, gridcount.InputError, "truncated"),
        (b"", {}, gridcount.InputError, "empty"),
        (np.zeros((3, 50, 50)), {}, gridcount.InputError, "shape"),
        (np.full((50, 50), np.nan), {}, gridcount.InputError, "finite"),
        ("no such file.png", {}, FileNotFoundError, "no such file.png"),
        (42, {}, TypeError, "not int"),
        (grid(2), {"shape": "squares"}, TypeError, "'shape'"),
        (grid(2), {"shapes": "pentagons"}, gridcount.OptionError, "It can count: squares"),
        (grid(2), {"only": "2x2"}, gridcount.OptionError, "needs a kind of shape"),
        (grid(2), {"ask": "hello"}, gridcount.OptionError, "names no kind of shape"),
        (grid(2), {"ask": "Move 2 matches to leave 4 squares"}, gridcount.OptionError, "gridcount.matches"),
        (grid(2), {"crop": (0, 0, -1, 5)}, gridcount.OptionError, "^crop: "),
        (grid(2), {"crop": (900, 0, 5, 5)}, gridcount.OptionError, "outside the picture"),
        (grid(2), {"corrections": "{}"}, gridcount.CorrectionError, "corrections"),
    ],
)
def test_mistakes_raise_typed_errors(
    source: gridcount.Input, options: dict[str, Any], error: type[Exception], words: str
) -> None:
    with pytest.raises(error, match=words):
        gridcount.answer(source, **options)


def test_every_figure_of_a_pdf(command: Command, tmp_path: Path) -> None:
    path = tmp_path / "exam.pdf"
    grid(2).save(path, save_all=True, append_images=[blank(), grid(3)])
    answers = gridcount.answer_each(path)
    assert [(one.page, one.number, one.counts["squares"]) for one in answers] == [(1, 1, 5), (3, 2, 14)]
    assert [one.to_dict() for one in answers] == command(path)
    assert [one.to_dict() for one in gridcount.answer_each(path, pages=range(2, 3))] == command(path, "--pages=2")
    assert "first of 3 pages" in gridcount.answer(path).notes[-1]
    with pytest.raises(gridcount.OptionError, match="no page 4"):
        gridcount.answer_each(path, pages=[4])


def test_corrections_give_new_answers_as_in_the_command(command: Command, samples: Path) -> None:
    path = samples / "forty-squares.png"
    answer = gridcount.answer(path)
    corrected = answer.drop(122, 168).add(77, 77, 442, 442)
    assert [corrected.to_dict()] == command(path, "--drop=122,168", "--add=77,77,442,442")
    assert answer.counts["squares"] == 40 != corrected.counts["squares"]
    with pytest.raises(gridcount.CorrectionError, match="no doubt 7"):
        answer.flip(7)


def test_a_doubt_can_be_flipped_or_checked() -> None:
    answers = (gridcount.answer(grid(3, gap)) for gap in range(2, 56, 2))
    unsure = next(answer for answer in answers if answer.status == "unsure")
    assert {unsure.counts["squares"], unsure.flip(1).counts["squares"]} == {10, 14}
    assert (unsure.checked().status, unsure.checked().counts) == ("sure", unsure.counts)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saved_corrections_apply_here_and_in_the_command(
    command: Command, samples: Path, tmp_path: Path, encoding: str
) -> None:
    path = Path(shutil.copy(samples / "forty-squares.png", tmp_path))
    corrected = gridcount.answer(path).drop(122, 168)
    text = gridcount.corrections_json(corrected)
    assert gridcount.answer(path.read_bytes(), corrections=text).counts == corrected.counts

    (tmp_path / "forty-squares.png.corrections.json").write_text(text, encoding)
    assert [gridcount.answer(path).to_dict()] == command(path)
    assert gridcount.answer(path).counts == corrected.counts
    assert gridcount.answer(path, corrections=False).counts["squares"] == 40


def test_many_inputs_come_in_order_and_a_bad_one_is_a_status(command: Command, samples: Path, tmp_path: Path) -> None:
    (tmp_path / "bad.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    paths = [samples / "photo.jpg", tmp_path / "bad.png", samples / "grid.txt", samples / "worksheet.svg"]
    assert [answer.to_dict() for answer in gridcount.answer_many(paths, jobs=2)] == command(*paths)
    [missing] = gridcount.answer_many([tmp_path / "missing.png"])
    assert (missing.status, missing.error) == ("error", "No such file or directory")
    each = gridcount.answer_many([samples / "worksheet.svg"], each=True)
    assert [answer.to_dict() for answer in each] == command(samples / "worksheet.svg", "--each")
