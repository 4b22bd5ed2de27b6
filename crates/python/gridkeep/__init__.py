"""Exact answers about grid maps: can a level be won, in how few steps, and what are its regions?

>>> import gridkeep
>>> gridkeep.check("#@.A.a>#").verdict
'unwinnable'
"""

from . import _native, minigrid
from ._floors import distances, label, label_many, spans, spans_many
from ._many import check_many, keys_many, rooms_many, route_many
from ._native import ShortestPath
from ._paths import path, paths
from ._questions import check, defend, init, keys, legend, rooms, route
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
    "ShortestPath",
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
    "label_many",
    "legend",
    "minigrid",
    "path",
    "paths",
    "rooms",
    "rooms_many",
    "route",
    "route_many",
    "spans",
    "spans_many",
]
