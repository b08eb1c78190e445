"""Counts the shapes in one input, in each of its figures, or in many inputs at once."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Literal, TypedDict

from . import _native
from ._answer import Answer
from ._errors import CorrectionError, InputError, OptionError
from ._inputs import Input, as_list, load, name_of, path_of, to_json

if TYPE_CHECKING:
    from typing_extensions import Unpack

ALL_CORES = 0

QUEUED_PER_JOB = 2
"""Inputs that `answer_many` takes ahead for each job. More hold more pictures in memory; fewer leave cores idle."""


class CountOptions(TypedDict, total=False):
    """The options of `answer`, `answer_each` and `answer_many`. Each is like the command's option of that name."""

    ask: str | None
    """The question in words. Its answer is `Answer.reply`."""
    shapes: str | Sequence[str] | None
    """What to count. The default is squares, rectangles and triangles."""
    only: str | Sequence[str] | None
    """Conditions on the first shape, such as `2x2` or `tilted`. Their count is `Answer.reply`."""
    containing: Sequence[tuple[float, float]]
    """Count only the shapes that have all these points inside."""
    avoiding: Sequence[tuple[float, float]]
    """Count only the shapes that have none of these points inside."""
    crop: tuple[int, int, int, int] | None
    """Read only this part: x, y, width and height in pixels."""
    exact: bool
    """Do not treat cells that are nearly square as squares."""
    list: bool
    """Name every shape by its corners, under `shapes` in `Answer.to_dict()`."""
    effort: int
    """Give up on a count after this many million steps."""
    corrections: str | Literal[False] | None
    """Text from `corrections_json`. By default a path's own saved corrections apply; False ignores them."""


def answer(source: Input, **options: Unpack[CountOptions]) -> Answer:
    """Answers the main figure of a picture or a figure file, or of a PDF's first page.

    Raises `InputError` if the input cannot be decoded, and `OSError` if its file cannot be opened.
    """
    return _count(source, options, each=False)[0]


def answer_each(source: Input, *, pages: Iterable[int] | None = None, **options: Unpack[CountOptions]) -> list[Answer]:
    """Answers every figure on every page, or on the given `pages`, from 1.

    A page that cannot be read, among others, has an answer with the status `error`. If there is no figure at all, the
    list has one answer, with the status `no_figure`.
    """
    return _count(source, options, each=True, pages=pages)


def answer_many(
    sources: Iterable[Input], *, each: bool = False, jobs: int | None = None, **options: Unpack[CountOptions]
) -> Iterator[Answer]:
    """Answers inputs in parallel, `jobs` at a time, and yields the answers in order. The default is one job a core.

    `sources` is read as it is needed. An input that cannot be read raises nothing: its answer has the status `error`.
    With `each`, every figure of each input is answered.
    """
    if isinstance(sources, str | bytes | os.PathLike):
        raise TypeError("answer_many takes a list of inputs; for one, use answer")
    if jobs is not None and jobs < 1:
        raise OptionError("jobs must be at least 1")
    return _answer_in_order(sources, options, each, jobs or os.cpu_count() or 1)


def _answer_in_order(sources: Iterable[Input], options: CountOptions, each: bool, jobs: int) -> Iterator[Answer]:
    cancel = _native.Cancel()

    def answer_one(source: Input) -> list[Answer]:
        try:
            return _count(source, options, each=each, threads=1, cancel=cancel)
        except (InputError, CorrectionError, OSError) as error:
            return [Answer._failed(name_of(source), getattr(error, "strerror", None) or str(error))]

    executor = ThreadPoolExecutor(jobs)
    queued: deque[Future[list[Answer]]] = deque()
    try:
        for source in sources:
            queued.append(executor.submit(answer_one, source))
            if len(queued) > QUEUED_PER_JOB * jobs:
                yield from queued.popleft().result()
        while queued:
            yield from queued.popleft().result()
    finally:
        # This is also reached on Ctrl-C, and when the caller stops early.
        cancel.cancel()
        executor.shutdown(wait=False, cancel_futures=True)


def _count(
    source: Input,
    options: CountOptions,
    *,
    each: bool,
    pages: Iterable[int] | None = None,
    threads: int = ALL_CORES,
    cancel: _native.Cancel | None = None,
) -> list[Answer]:
    if unknown := options.keys() - CountOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    native_options = {
        **options,
        "shapes": as_list(options.get("shapes")),
        "only": as_list(options.get("only")),
        "corrections": _corrections(source, options.get("corrections")),
        "each": each,
        "pages": pages,
    }
    name = name_of(source)
    found = _native.count(name, load(source), to_json(native_options), threads, cancel or _native.Cancel())
    return [Answer._wrap(native) for native in found]


def _corrections(source: Input, given: str | Literal[False] | None) -> str | bytes | None:
    """The corrections to apply: those that were `given`, or else any that are saved beside the input."""
    if given is not None:
        return given or None
    path = path_of(source)
    saved = path and path.with_name(path.name + ".corrections.json")
    return saved.read_bytes() if saved and saved.exists() else None
