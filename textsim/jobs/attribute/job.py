"""`textsim.attribute`: which sentences of an article came from its sources."""

from collections.abc import Iterable

from ...basics.errors import InputError
from ...basics.paths import PathLike, as_path
from ...experiments.article_models import article_model
from ...experiments.article_models.article_model import ArticleModel
from ...files.news.labels import TOP
from ...resources.encoders.names import Encoder
from ...storage import container
from ...text.inputs import TextLike, many_texts, one_text
from ...text.prose import sentence_spans
from .from_sources import Attributor
from .grading.grades import Grades
from .sentences import Attribution, Sentence, with_shares


def attribute(
    article: TextLike,
    sources: Iterable[TextLike] | None = None,
    *,
    model: ArticleModel | PathLike | None = None,
    encoder: Encoder = None,
    grades: Grades | PathLike | None = None,
    language: str = "en",
    nli: Encoder = None,
) -> Attribution:
    """Grades how far each sentence of an article is derived from its sources.

    Give either `sources` or a `model`. `encoder`, `grades` and `nli` work only with `sources`.

    Args:
        article: The text to examine.
        sources: The texts that it may draw on.
        model: A fitted `ArticleModel`, or the path of its file. It judges from the article alone,
            for when you do not have the sources.
        encoder: The name or folder of a sentence-transformers model, or True for the default one.
            Sentences are then compared by meaning as well as by their words.
        grades: Your own calibration, as `Grades` or as the path of their file. By default, the
            built-in one.
        language: The code of the texts' language, such as "de".
        nli: The name or folder of a model of natural language inference, or True for the default
            one. It gives each sentence a verdict.

    Returns:
        The article's sentences, each with its score, grade, matches and flags. With a `model`,
        there are no matches or flags.

    Examples:
        >>> release = "Owls in the city hunt 12 mice a night, a survey found. It ran for a year."
        >>> first, second = attribute("City owls hunt 20 mice a night. Cats disagree.", [release])
        >>> first.grade, first.flags, second.grade
        (2, [Flag(kind='number', text='20', source_text='12')], 0)
    """
    text = str(one_text(article, "The article"))
    texts = [] if sources is None else list(map(str, many_texts(sources, "sources").texts))
    if bool(texts) == (model is not None) or (model is not None and (encoder or grades or nli)):
        raise InputError(
            "Give either sources to compare the article with, or a model that sees only the "
            "article. encoder, grades and nli work only with sources."
        )
    attributor = Attributor.of(grades, encoder, language, nli)
    if model is None:
        return attributor.attribute(text, texts)
    spans = sentence_spans(text, language)
    if not isinstance(model, ArticleModel):
        model = container.load(as_path(model), {article_model.KIND: article_model.read})
    (labels,) = model.predict([[text[start:stop] for start, stop in spans]])
    sentences = [
        Sentence(start, stop, text[start:stop], label / TOP, int(label + 0.5))
        for (start, stop), label in zip(spans, labels.clip(0, TOP).tolist(), strict=True)
    ]
    return with_shares(sentences, [])
