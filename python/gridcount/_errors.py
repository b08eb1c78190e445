"""The exceptions that gridcount raises. A picture with no figure raises none: its answer has the status `no_figure`."""


class GridcountError(Exception):
    """The base of all of gridcount's exceptions."""


class OptionError(GridcountError, ValueError):
    """An option has a wrong value, or two options conflict."""


class InputError(GridcountError, ValueError):
    """The input is not a picture or a figure file that can be read."""


class CorrectionError(GridcountError, ValueError):
    """A correction cannot be made, or saved corrections cannot be read."""


class PuzzleError(GridcountError, ValueError):
    """A puzzle cannot be solved or made as it was asked."""
