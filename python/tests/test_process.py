"""How the package behaves in a process: as a command, with threads, after a fork, and on Ctrl-C."""

import importlib.metadata
import itertools
import json
import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import gridcount

SCRIPT = Path(sys.executable).with_name("gridcount")

ENDLESS = "gridcount.magic(b'. . . . .\\n' * 5, normal=True, effort=10**9)"
"""A call that would run for years: counting every magic square of five by five."""


def test_the_wheel_has_the_command(samples: Path, tmp_path: Path) -> None:
    run = subprocess.run([SCRIPT, samples / "photo.jpg", "--json", "--out", tmp_path], capture_output=True, check=True)
    assert json.loads(run.stdout)["counts"]["squares"] == 40
    assert (tmp_path / "photo.answer.png").exists()
    version = subprocess.run([sys.executable, "-m", "gridcount", "--version"], capture_output=True, text=True)
    assert version.stdout == f"gridcount {gridcount.__version__}\n"
    assert subprocess.run([SCRIPT, tmp_path / "missing.png"], capture_output=True).returncode == 2


def test_the_wheel_has_types_and_licences() -> None:
    files = {file.name: file for file in importlib.metadata.files("gridcount")}
    assert {"py.typed", "_native.pyi", "LICENSE-MIT"} <= files.keys()
    assert "Mozilla Public License" in files["THIRD-PARTY-LICENSES.txt"].read_text()


def test_an_avif_file_is_read_after_its_trial_in_a_child_process(repository: Path) -> None:
    assert gridcount.answer(repository / "crates/picture/tests/files/odd.avif").status != "error"


def test_other_threads_run_during_a_call(samples: Path) -> None:
    # The interpreter now changes threads only when one lets go of the GIL, which nothing else in this call does.
    data, events = (samples / "photo.jpg").read_bytes(), []
    worker = threading.Thread(target=lambda: events.append(gridcount.answer(data).status))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker.start()
        events.append("main thread")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["main thread", "sure"]


def count_squares(path: Path) -> object:
    return gridcount.answer(path).counts["squares"]


def test_a_forked_child_can_count(samples: Path) -> None:
    assert count_squares(samples / "photo.jpg") == 40
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_squares, [samples / "photo.jpg"]).get(timeout=120) == 40


def test_many_inputs_are_taken_as_they_are_needed(samples: Path) -> None:
    answers = gridcount.answer_many(itertools.repeat(samples / "grid.txt"))
    assert [answer.counts["squares"] for answer in itertools.islice(answers, 20)] == [14] * 20


@pytest.mark.parametrize("call", [ENDLESS, "list(gridcount.answer_many(iter(lambda: 'photo.jpg', None)))"])
def test_ctrl_c_stops_a_call(samples: Path, call: str) -> None:
    # A process that is started in the background ignores Ctrl-C unless it asks for it.
    start = "import signal, gridcount; signal.signal(signal.SIGINT, signal.default_int_handler); print(flush=True)"
    words = [sys.executable, "-c", f"{start}; {call}"]
    with subprocess.Popen(words, cwd=samples, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        try:
            child.stdout.readline()
            time.sleep(0.5)
            child.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in child.communicate(timeout=60)[1]
        finally:
            child.kill()
