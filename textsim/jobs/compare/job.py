"""`textsim.compare`"""

from ...scoring.rows import score
from ...text.inputs import TextLike, one_text
from .. import arguments
from ..arguments import GivenCorpus, GivenMeasures, GivenModel
from .result import Comparison


def compare(
    a: TextLike,
    b: TextLike,
    measures: GivenMeasures = None,
    *,
    model: GivenModel = None,
    corpus: GivenCorpus = None,
) -> Comparison:
    """Compares two texts by content, structure and style.

    Args:
        a: The derived, suspect or candidate text. `textsim.read` gives a document's text.
        b: The source or reference text.
        measures: One or more specs or measures. The default is a standard set of 17 content,
            structure and style measures.
        model: The path of a model file, a `Model` or a fitted `Combiner`. The default is the
            built-in model.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them.

    Returns:
        The model's similarity, and each measure's score.

    Examples:
        >>> compare("The ferry is late.", "The ferry was late!", ["rouge-l", "negation"]).scores
        {'rouge-l': 0.75, 'negation': 1.0}
    """
    x, y = one_text(a, "Text a"), one_text(b, "Text b")
    chosen = arguments.chosen_measures(measures, corpus, arguments.COMPARED_SPECS)
    name, headline = arguments.chosen_model("built-in" if model is None else model)
    arguments.say_corpus(chosen, "these two texts")
    scores = score(list(chosen.values()), [a], [b])[0].tolist()
    results = [column.item() for column in headline.results(headline.scores([x], [y]), [x], [y])]
    explanation = None if model is None else headline.explain(a, b)
    return Comparison(
        results[1] if headline.is_ranked else None,
        dict(zip(chosen, scores, strict=True)),
        None if model is None else results[0],
        explanation,
        explanation.matches if explanation else headline.word_matches(a, b),
        explanation.changes if explanation else headline.changes(a, b),
        [measure.dimension for measure in chosen.values()],
        "the built-in model" if model is None else name,
        (str(x), str(y)),
    )
