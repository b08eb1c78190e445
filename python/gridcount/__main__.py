"""The `gridcount` command, which also runs as `python -m gridcount`."""

import signal
import sys

from gridcount import _native


def main() -> None:
    # The command handles Ctrl-C itself, so that it can first finish any file that it is writing.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_command(["gridcount", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
