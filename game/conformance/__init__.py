"""The conformance suite: what the application relies on, tried on a game or a mod.

It ships inside the executable, so it uses no test framework.
"""

from game.conformance.cases import QUICK, THOROUGH
from game.conformance.children import assert_conforms, check_conformance
from game.conformance.report import Failure, Report

__all__ = ["QUICK", "THOROUGH", "Failure", "Report", "assert_conforms", "check_conformance"]
