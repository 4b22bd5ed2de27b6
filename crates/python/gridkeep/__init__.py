"""Exact answers about grid maps: can a level be won, in how few steps, and what are its regions?

>>> import gridkeep
>>> gridkeep.check("#@.A.a>#").verdict
'unwinnable'
"""

from . import _native, minigrid
from ._floors import distances, label, spans
from ._questions import (
    check,
    check_many,
    defend,
    init,
    keys,
    keys_many,
    legend,
    rooms,
    rooms_many,
    route,
    route_many,
)
from ._reports import (
    CheckReport,
    DefendReport,
    Inventory,
    KeysReport,
    Report,
    RoomsReport,
    RouteReport,
)
from ._requests import CheckOptions, KeysOptions, ReadingOptions, RoomsOptions, RouteOptions
from ._values import Assumption, Cell, Finding, Press, Step, Verdict, Wall

__version__ = _native.VERSION
__all__ = [
    "Assumption",
    "Cell",
    "CheckOptions",
    "CheckReport",
    "DefendReport",
    "Finding",
    "Inventory",
    "KeysOptions",
    "KeysReport",
    "Press",
    "ReadingOptions",
    "Report",
    "RoomsOptions",
    "RoomsReport",
    "RouteOptions",
    "RouteReport",
    "Step",
    "Verdict",
    "Wall",
    "check",
    "check_many",
    "defend",
    "distances",
    "init",
    "keys",
    "keys_many",
    "label",
    "legend",
    "minigrid",
    "rooms",
    "rooms_many",
    "route",
    "route_many",
    "spans",
]
