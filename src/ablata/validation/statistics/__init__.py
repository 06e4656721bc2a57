"""From measurements to verdicts. Pure: the same runs give the same answer, in any order, at any time.

    while trials := next_trials(design, measurements):
        measurements += run(trials)
    result = conclude(design, measurements)

docs/statistics.md states the guarantee and what it assumes.
"""

from ablata.validation.statistics.conclusion import conclude, is_exact
from ablata.validation.statistics.schedule import next_trials

__all__ = ["conclude", "is_exact", "next_trials"]
