"""The conformance suite: what the application relies on, tried on a game or a mod.

It ships inside the executable, so it uses no test framework.
"""

from game.conformance.cases import QUICK, THOROUGH
from game.conformance.report import Failure, Report
from game.conformance.subprocesses import assert_conforms, check_conformance

__all__ = ["QUICK", "THOROUGH", "Failure", "Report", "assert_conforms", "check_conformance"]
