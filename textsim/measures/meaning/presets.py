"""Compositional measures with names. Most are from Table 2 of Bär, Zesch and Gurevych (2015)."""

from dataclasses import dataclass
from typing import Any

from ..registry import built_in
from .compositional import Compositional


@dataclass(frozen=True, kw_only=True)
class _OnContentWords(Compositional):
    lemmas: bool = True
    drop_stopwords: bool = True


@built_in("mihalcea")
class Mihalcea(_OnContentWords):
    """Each word's closest word in the other text, by Resnik's measure, weighted by idf.

    Formula: the mean over both directions of Σ idf(w) best(w) / Σ idf(w). Without `with_corpus`,
    the two texts are the corpus. Senses are compared only within a word class.
    Cost: the product of the numbers of distinct words.
    Source: Mihalcea, Corley and Strapparava (2006); Resnik (1995).

    >>> round(Mihalcea().raw("dog", "cat"), 3)  # the information content of "carnivore"
    7.549
    """


@built_in("li")
class Li(Compositional):
    """Combines word similarity from WordNet with the similarity of the word order.

    Formula: 0.85 cos(x, y) + 0.15 (1 - ‖r - s‖ / ‖r + s‖). For each word that occurs in either
    text, take the closest word of a. x holds its score times both words' idf, if the score is above
    0.2. r holds its position, if the score is above 0.4. y and s are the same for b. The idf stands
    in for the paper's information content from the Brown corpus.
    Cost: the product of the numbers of distinct words.
    Source: Li, McLean, Bandar, O'Shea and Crockett (2006).

    >>> round(Li().similarity("owls hunt", "hunt owls"), 3)  # 0.85 + 0.15 (1 - 1/3)
    0.95
    """

    word: Any = "li"
    aggregate: str = "li"


@built_in("islam-inkpen", symmetric=False)
class IslamInkpen(_OnContentWords):
    """Words matched one to one, best first, by spelling and second-order co-occurrence.

    Formula: (δ + Σ ρ) (|a| + |b|) / (2 |a| |b|), where δ words are shared and ρ are the scores of
    the other matches. The co-occurrences come from `collection`, else from `with_corpus`, else
    from WordNet's glosses; the paper's are from the British National Corpus.
    Cost: the product of the numbers of distinct words.
    Source: Islam and Inkpen (2008).

    >>> round(IslamInkpen().similarity("owl", "owl barn"), 3)
    0.75
    """

    word: Any = "soc-pmi"
    aggregate: str = "islam-inkpen"
    with_spelling: bool = True


@built_in("ho", symmetric=False)
class Ho(_OnContentWords):
    """Like islam-inkpen, but with Yang and Powers's WordNet measure instead of co-occurrence.

    Formula: that of islam-inkpen. Words are compared by their closest senses, whereas the paper
    uses word sense disambiguation.
    Cost: the product of the numbers of distinct words.
    Source: Ho, Murad, Kadir and Doraisamy (2010).

    >>> round(Ho().similarity("sofa", "lounge"), 3)  # (0.9 + 1/24 2/3) / 2
    0.464
    """

    word: Any = "yang-powers"
    aggregate: str = "ho"
    with_spelling: bool = True


@built_in("islam-trigrams", symmetric=False)
class IslamTrigrams(_OnContentWords):
    """Relates two words by how often a corpus has trigrams that start and end with them.

    Formula: (δ + Σ μ) (|a| + |b|) / (2 |a| |b|), where δ words are shared and μ is, for each other
    word of the shorter text, the mean of its scores that exceed their mean by a standard deviation,
    and of its greatest. The trigrams come from the same texts as the counts of islam-inkpen, not
    from Web 1T.
    Cost: the product of the numbers of distinct words.
    Source: Islam, Milios and Kešelj (2012).

    >>> IslamTrigrams(collection=["owls hunt"]).similarity("red owl", "barn owl")
    0.5
    """

    word: Any = "trigrams"
    aggregate: str = "islam-trigrams"


@built_in("tsatsaronis")
class Tsatsaronis(_OnContentWords):
    """Each word's best match by WordNet path, weighted by how much both words matter.

    Formula: the mean over both directions of Σ min(x, best λ score) / Σ x, where x is a word's
    tf-idf divided by the greatest tf-idf in its text, and λ is the harmonic mean of the two words'
    x. Dividing by Σ x, and not by the number of words, keeps a near copy close to 1 at any length.
    Cost: the product of the numbers of distinct words.
    Source: Tsatsaronis, Varlamis and Vazirgiannis (2010), as Bär et al. describe it.

    >>> Tsatsaronis().similarity("a dog", "the cat")
    0.2
    """

    word: Any = "path"
    aggregate: str = "tsatsaronis"


@built_in("token-monge-elkan", symmetric=False)
class TokenMongeElkan(Compositional):
    """How well each word of a is matched by some word of b. Made for names and addresses.

    Formula: the mean over a's words of the greatest score against a word of b. `word` is any text
    measure. Case is folded.
    Cost: the product of the numbers of distinct words.
    Source: the recursive field matching of Monge and Elkan (1996).

    >>> round(TokenMongeElkan().similarity("Jon Smith", "SMITH, John"), 3)  # (0.933 + 1) / 2
    0.967
    """

    word: Any = "jaro-winkler"
    aggregate: str = "monge-elkan"
