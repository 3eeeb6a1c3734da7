"""A combiner's file. What docs/reference/model-file.md says of it may never change."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from ...basics.paths import PathLike
from ...measures import registry
from ...measures.base import Measure, state_of
from ...storage import container, migrations
from ...storage.archive import check_storable
from ...storage.measures import full_spec
from ..combination import Combination, Rules
from ..labels import Classes, Ratings
from ..predictors import SCORERS, Predictor

KIND = "combiner"


def save(model: Combination, path: PathLike) -> None:
    container.save(path, KIND, _written(model))


def load(path: Path) -> Combination:
    return container.load(path, {KIND: read})


def _written(model: Combination) -> dict[str, Any]:
    labels, learner = model.labels, model.learner
    measures = [{"name": name, **written_measure(m)} for name, m in model.measures.items()]
    if not isinstance(learner, Predictor):
        from .estimators import exported  # imports scikit-learn

        learner = exported(learner, model.rules.features(model.typical))
    kind = next(name for name, scorer in SCORERS.items() if isinstance(learner.scorer, scorer))
    return {
        "labels": asdict(labels)
        if isinstance(labels, Ratings)
        else {"classes": labels.names.tolist(), "order": labels.order},
        "rules": asdict(model.rules),
        "learner": {
            "kind": kind,
            "link": learner.link,
            "scale": learner.scale,
            "shift": learner.shift,
            "sigmoids": learner.sigmoids,
            "top": learner.top,
            "parameters": vars(learner.scorer),
        },
        "typical": model.typical,
        "measures": measures,
        "training_pairs": model.training_pairs,
    }


def written_measure(measure: Measure) -> dict[str, Any]:
    if combination := Combination.behind(measure):
        return {"model": _written(combination)}
    spec, state = full_spec(measure), state_of(measure)
    check_storable(state, measure)
    return {"spec": spec, "statistics": state}


def read(content: dict[str, Any]) -> Combination:
    content = migrations.combiner(content)
    saved, rules = content["labels"], Rules(**content["rules"])
    classes = np.array(saved["classes"]) if "classes" in saved else None
    labels = Ratings(**saved) if classes is None else Classes(classes, saved["order"])
    saved = content["learner"]
    scorer = SCORERS[saved["kind"]](**saved["parameters"])
    arrays = saved["scale"], saved["shift"], saved["sigmoids"]
    learner = Predictor(scorer, saved["link"], classes, *arrays, float(saved["top"]))
    measures = {str(m["name"]): read_measure(m) for m in content["measures"]}
    hashes = content["training_pairs"]
    hashes = None if hashes is None else hashes.astype(np.uint64, casting="safe").ravel()
    model = Combination(measures, learner, labels, rules, content["typical"], hashes)
    _try_out(model, learner)
    return model


def read_measure(saved: dict[str, Any], may_learn: bool = False) -> Measure:
    if "model" in saved:
        return read(saved["model"])
    spec = migrations.spec(str(saved["spec"]))
    try:
        measure = registry.batch_measure(spec)
        full_spec(measure)  # what could not have been saved is not loaded
    except (ImportError, TypeError, ValueError) as error:
        raise container.Unusable(
            f"its measure {spec:.200} cannot be made here. {error} If it is a plugin or your own, "
            "install or register it first."
        ) from error
    measure = measure.with_state(saved["statistics"]) if saved["statistics"] else measure
    if (
        measure.needs_corpus
        and not may_learn
        and type(measure).with_state is not Measure.with_state
    ):
        raise ValueError(f"the corpus statistics of {measure} are missing")
    return measure


def _try_out(model: Combination, learner: Predictor) -> None:
    """Arrays of the wrong shape fail now, not at some later prediction."""
    for count in (1, 2):  # a stray axis may broadcast against one of these, but not both
        rows = np.tile(model.typical.reshape(len(model.measures)), (count, 1))
        learner.check(rows)
        predicted = model.predictions(rows, ["a"] * count, ["b"] * count)
        numbers = predicted if learner.classes is None else model.chances(rows)
        if predicted.shape != (count,) or not np.isfinite(numbers).all():
            raise ValueError("it does not predict a finite value for each pair")
