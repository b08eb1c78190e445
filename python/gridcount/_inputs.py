"""Turns a path, bytes, a Pillow image or a NumPy array into what the Rust module reads. Options go there as JSON."""

import io
import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from ._errors import InputError, OptionError


class ArrayLike(Protocol):
    """A Pillow image or a NumPy array. Neither library is needed unless you pass one."""

    @property
    def __array_interface__(self) -> Any: ...  # noqa: ANN401


Input: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | ArrayLike
"""A file's path or its bytes, a Pillow image, or a NumPy array of grey, RGB or RGBA pixels."""

NativeData: TypeAlias = bytes | tuple[int, int, bytes]
"""A file's bytes, or a width, a height and RGBA pixels."""

PNG_MODES = {"1", "L", "LA", "I;16", "I;16B", "P", "RGB", "RGBA"}
"""The modes of Pillow image that a PNG file holds without loss."""


def path_of(source: Input) -> Path | None:
    return Path(source) if isinstance(source, str | os.PathLike) else None


def name_of(source: Input) -> str:
    """What results call the input. As in the command, bytes that are not UTF-8 are spelled out, and no path is `-`."""
    if isinstance(source, str | os.PathLike):
        return os.fsencode(source).decode(errors="backslashreplace")
    return "-"


def load(source: Input) -> NativeData:
    if path := path_of(source):
        return path.read_bytes()
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    # An image can only exist if its library has been imported.
    pillow, numpy = sys.modules.get("PIL.Image"), sys.modules.get("numpy")
    if pillow and isinstance(source, pillow.Image):
        return _from_pillow(source)
    if numpy and isinstance(source, numpy.ndarray):
        return _from_array(source)
    raise TypeError(f"give a path, bytes, a Pillow image or a NumPy array, not {type(source).__name__}")


def _from_pillow(image: Any) -> NativeData:  # noqa: ANN401
    """Saves the image as a PNG file in memory. That keeps its transparency, and the lens that its EXIF data names."""
    from PIL import ImageOps

    if 0 in image.size:
        raise InputError("the image has no pixels")
    upright = ImageOps.exif_transpose(image)
    if upright.mode in {"I", "F"}:
        scale = _scale_to_byte(upright.getextrema()[1])  # type: ignore[arg-type]
        upright = upright.convert("F").point(lambda value: value * scale).convert("L")
    elif upright.mode not in PNG_MODES:
        upright = upright.convert("RGBA")
    file = io.BytesIO()
    upright.save(file, "PNG", compress_level=0, exif=upright.getexif())
    return file.getvalue()


def _from_array(array: Any) -> NativeData:  # noqa: ANN401
    import numpy as np

    pixels = np.asarray(array)
    if pixels.ndim == 2:
        pixels = pixels[:, :, np.newaxis]
    if pixels.ndim != 3 or pixels.shape[2] not in (1, 3, 4) or pixels.size == 0:
        raise InputError(
            f"an array must have the shape (height, width), or that with 3 or 4 channels, not {array.shape}"
        )
    if pixels.dtype.kind not in "buif" or not np.isfinite(pixels).all() or pixels.min() < 0:
        raise InputError("an array's values must be finite numbers, and not negative")
    if pixels.dtype != np.uint8:
        pixels = np.rint(pixels.astype(np.float32) * _scale_to_byte(float(pixels.max())))

    height, width, channels = pixels.shape
    rgba = np.full((height, width, 4), 255, np.uint8)
    rgba[:, :, : max(channels, 3)] = pixels
    return width, height, rgba.tobytes()


def _scale_to_byte(largest: float) -> float:
    """The factor that takes pixels to 0-255. Their largest value tells whether they run to 1, to 255 or beyond."""
    # Resizing or filtering can take pixels that run to 1 a little beyond it.
    white = max(largest, 1 if largest < 2 else 255)
    return 255 / white


def to_json(options: Mapping[str, object]) -> str:
    """The options that are not None, as JSON. NumPy's numbers and any iterable count as plain numbers and lists."""

    def plain(value: Any) -> object:  # noqa: ANN401
        return value.tolist() if hasattr(value, "tolist") else list(value)

    try:
        given = {name: value for name, value in options.items() if value is not None}
        return json.dumps(given, default=plain, allow_nan=False)
    except ValueError as error:
        raise OptionError("numbers must be finite") from error


def as_list(names: object) -> object:
    """Lets one string stand for a list, with commas between its items as on the command line."""
    return [name.strip() for name in names.split(",")] if isinstance(names, str) else names
