"""answer-match passes what gives the reference in any form, and fails a near miss."""

import json

import pytest

from textsim.measures.meaning.answers.measure import AnswerMatch

FILLER = "The ferry leaves the north pier early, and it is not back until noon. " * 200
# A reference, answers that give it, and answers that do not.
CASES = [
    ("42", "forty-two | It is 42.0. | 6 times 7 is **42**", "24 | -42 | 420 | 4.2 | 42 million"),
    ("-12", "minus twelve | It fell to −12.", "12 | It fell to 12."),
    ("5 million", "About 5,000,000 people | $5 million", "5 billion | 5 | 50 million"),
    ("0.75", "3/4 | It is .75", "0.57 | 75"),
    ("16 episodes", "16 | It has sixteen episodes.", "It has 21 episodes. | many episodes"),
    ("5 km", "five kilometres | It is 5km long.", "5 miles | 50 km"),
    ("1851", "It opened in 1851. | It did not open until 1851.", "1850 | It did not open in 1851."),
    ("1851", "It opened inMay 185112.", "18510"),
    (
        "July 4, 1776",
        "4 July 1776 | on the 4th of July, 1776 | 1776-07-04 | Jul 4 1776",
        "July 2, 1776 | June 4, 1776 | 4 July 1777 | 1776-06-04 | 4 June 1776",
    ),
    ("1951–52", "from 1951 to 1952", "1951–53"),
    ("third", "3rd | She came third.", "fourth | 4th"),
    ("Apollo 11", "Apollo-11 | apollo eleven", "Apollo 13"),
    ("Oslo", "OSLO! | It is Oslo, not Bergen. | Not only Oslo", "Bergen | It isn't in Oslo."),
    ("Oslo", "Not Bergen but Oslo", "It is not Oslo, it is Bergen. | I do not know."),
    ("Tromsø", "tromso", "Trondheim"),
    ("Ada Augusta Lovelace", "Ada Lovelace | It was Lovelace. | A. Lovelace", "Ada Yonath"),
    ("John Smith", "John Q. Smith | Smith, John | It was written byJohn Smith1.", "Jane Smith"),
    ("john smith", "It was John Smith's.", "It was Jane Smith. | jane smith"),
    ("Tchaikovsky", "Chaikovsky | Pyotr Tchaikovski", "Stravinsky"),
    ("Austria", "It is in Austria.", "Australia"),
    ("North Korea", "north korea", "South Korea"),
    ("Henry VIII", "King Henry VIII of England", "Henry VII"),
    ("Vitamin A", "It is vitamin a.", "Vitamin C | It is a lack of vitamin D."),
    ("Monday", "on Mondays", "Tuesday"),
    ("the United States", "the U.S. | It is in the US.", "the United Kingdom"),
    ("Spider-Man", "Spiderman", "Batman | Iron Man"),
    ("The Who", "It is by The Who.", "The Kinks | It is by the band Queen."),
    ("B", "The answer is B. | (b)", "The answer is C."),
    ("A", "The answer is A.", "The answer is C, a bird."),
    ("a physician", "She is a doctor.", "She is a lawyer."),
    ("carbon dioxide", "Plants take in carbon dioxide.", "carbon monoxide"),
    ("it increases", "It will increase.", "It decreases. | It does not increase."),
    ("not guilty", "He wasn't guilty.", "He was guilty."),
    ("yes", "Yes, there is no doubt. | True | The answer is yes.", "No. | That is not true."),
    ("No", "No, it is not. | no it isn't | False", "Yes, there is no doubt. | I have no idea."),
    ("Brasil", "Ela nasceu no Brasil.", "Ela nasceu no Chile."),
    ("München", "Sie wohnt in Munchen.", "Sie wohnt nicht in München."),
    ("la tour Eiffel", "C'est la Tour Eiffel. | tour Eiffel", "la tour Montparnasse"),
    ("Italie", "C'est l'Italie.", "C'est l'Espagne."),
    ("Москва", "Он живёт в Москве.", "Он живёт в Казани."),
    ("Helsinki", "Hän asuu Helsingissä.", "Hän asuu Turussa."),
    ("北京", "中国的首都是北京。", "中国的首都是南京。"),
    ("1949年", "成立于1949年。", "成立于1948年。"),
    ("서울", "한국의 수도는 서울입니다.", "한국의 수도는 부산입니다."),
]


def each(column):
    pairs = [(answer, case[0]) for case in CASES for answer in case[column].split(" | ")]
    return pytest.mark.parametrize(("answer", "reference"), pairs)


@each(1)
def test_an_answer_that_gives_the_reference_passes(answer, reference):
    assert AnswerMatch().similarity(answer, reference) >= 0.5


@each(2)
def test_a_near_miss_fails(answer, reference):
    assert AnswerMatch().similarity(answer, reference) < 0.5


@pytest.mark.parametrize("reference", ["Oslo", "42", "Ada Lovelace", "the south gate"])
def test_length_neither_hides_an_answer_nor_stands_for_one(reference):
    match = AnswerMatch().similarity
    assert match(f"{FILLER}It is {reference}. {FILLER}", reference) > 0.5 > match(FILLER, reference)


def test_a_long_reference_is_refused_before_the_work():
    with pytest.raises(ValueError, match="short reference"):
        AnswerMatch().similarity(FILLER * 2, FILLER * 3)


def test_the_setup_takes_the_best_reference_on_held_out_questions(run, data):
    data("evouna")
    printed = run("experiment", "evouna", "--system", "answer-match", "--json").out
    figures = {row["metric"]: row["value"] for row in json.loads(printed)["rows"]}
    assert figures["auc"] > 0.955


@pytest.mark.xfail(reason="It takes these near misses for the reference.", strict=True)
@pytest.mark.parametrize(
    ("answer", "reference"),
    [("Nigeria", "Niger"), ("1-3", "3-1"), ("Oslo is not the capital.", "Oslo")],
)
def test_known_near_misses(answer, reference):
    assert AnswerMatch().similarity(answer, reference) < 0.5
