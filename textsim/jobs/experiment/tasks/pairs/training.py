"""What a system learns from a fold's training part, and every choice that it makes there."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import VotingClassifier, VotingRegressor

from .....combine import learners, selection
from .....combine.cross_validation import Split
from .....evaluation import metrics
from .systems import System

# These need more of the inner folds than their predictions.
NO_DECIDERS = (*metrics.OF_CONFIDENCES, *metrics.WITHIN_GROUPS, *metrics.BETWEEN_SYSTEMS)


class Choice(NamedTuple):
    learner: str
    columns: list[int]


def estimators(system: System, classifies: bool) -> dict[str, Any]:
    """Those to choose from, by name. A blend is one."""
    made = {
        str(learner): learners.make(learner.name, classifies, **learner.parameters)
        for learner in system.learners
    }
    if not system.blend or not made:
        return made
    members = [
        (str(number), _with_probabilities(member) if classifies else member)
        for number, member in enumerate(made.values())
    ]
    blend = VotingClassifier(members, voting="soft") if classifies else VotingRegressor(members)
    return {" + ".join(made): blend}


def choose(
    system: System,
    candidates: dict[str, Any],
    splits: list[Split],
    metric: str,
    positive: str | None,
) -> Choice:
    """The learner and the columns that do best on these splits' test rows."""
    truth, count = np.concatenate([split.test_y for split in splits]), splits[0].train_x.shape[1]

    def tried(name: str) -> tuple[float, Choice]:
        def judge(columns: list[int]) -> float:
            by_split = [split.predicted(candidates[name], columns)[0] for split in splits]
            value = metrics.Judged(truth, np.concatenate(by_split), positive).value(metric)
            return float(np.nan_to_num(metrics.merit(metric, value), nan=-1))

        every = list(range(count))
        columns = selection.forward(judge, count, most=system.most) if system.select else every
        return judge(columns), Choice(name, columns)

    return max(map(tried, candidates), key=lambda result: result[0])[1]


def _with_probabilities(classifier: Any) -> Any:
    if hasattr(classifier, "predict_proba"):
        return classifier
    return CalibratedClassifierCV(classifier, cv=3, ensemble=False)
