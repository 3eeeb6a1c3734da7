"""Minimal changes to a claim, which should be flagged, and harmless ones, which should not.

The sentences are model-written. A line has a source sentence, in which [old>new] is the change.
"""

import re

import pytest

import textsim

CHANGED = {
    "negation": """
    The vaccine [did not protect>protected] older patients against infection.
    Students who slept late did [no >]worse in the exam than the others.
    The screening programme [failed to cut>cut] deaths from bowel cancer.
    The water in the village is [>un]fit to drink.
    Exercise had [an>no] effect on the memory of the volunteers.
    The council [never >]approved the plan for the bridge.
    The chemical is [harmless>harmful] to bees in the wild.
    There is [no >]evidence that the additive damages the liver.
    Patients were [unable>able] to walk after the operation.
    The therapy proved [in>]effective for children with asthma.
    The device [works>doesn't work] in cold weather.
    [None>Most] of the treated animals developed tumours.
    Cyclists will [still>not] be able to cross the bridge at night.
    The company [refused>agreed] to publish the results.
    Women who took the pill were [>not ]at risk of blood clots.
    The tablets can be taken [without>with] food in the evening.""",
    "direction": """
    Walking to work [lowers>raises] blood pressure in office staff.
    Children who read at home had [higher>lower] scores at school.
    Unemployment [rose>fell] sharply in the north last winter.
    Night workers were [more>less] likely to develop diabetes.
    The diet [improved>worsened] the symptoms of arthritis.
    Tumours [shrank>grew] during the course of the treatment.
    The injection must be given [before>after] the operation begins.
    Smokers recovered [slower>faster] from the surgery.
    Green tea [protects>damages] the heart, the researchers found.
    The tax led to a [drop>surge] in sales of sweet drinks.
    The committee [rejected>approved] the proposal on Tuesday.
    Patients on the drug lived [longer>shorter] lives than the others.
    [Acme acquired Birch>Birch acquired Acme] at the end of last year.
    The council [built>demolished] the bridge in the spring.""",
    "strength": """
    Coffee [may lower risk of>prevents] liver disease[ in mice>].
    Poor sleep [is associated with>leads to] depression in teenagers.
    The supplement [may prevent>prevents] memory loss in old age.
    Air pollution [was linked to>causes] asthma in children.
    The results [suggest>prove] that the gene controls appetite.
    The treatment [could>will] save thousands of lives.
    [Some>All] patients recovered their sight within a month.
    Red wine [is linked with>triggers] headaches in women.
    The drug [appears to slow>slows] the growth of tumours.
    The cream [relieves>cures] eczema in young children.
    Eating nuts [was associated with a lower>lowers the] risk of heart disease.""",
    "subject": """
    The vaccine blocked the virus in [monkeys>people].
    The compound restored memory in [rats>humans] with dementia.
    The risk of stroke was doubled in [men>women] who smoked.
    The drug is approved for [adults>children] with severe asthma.
    [Mice>Volunteers] given the extract lost weight quickly.
    The study was carried out in [Sweden>Norway] last year.""",
    "number": """
    Of those tested, [15 were positive and 85>85 were positive and 15] were negative.
    The risk rose from [2% to 6%>6% to 2%] over the decade.
    [A quarter>Some 60%] of the nurses reported back pain.
    [One in ten>One in three] adults has the condition.
    Each patient took 20 [mg>g] of the drug daily.
    The trial lasted 18 [months>years] at three hospitals.
    About [12>12%] of the children caught the infection.
    The diet lowered cholesterol[> by 25%] in older men.
    The survey covered [4,000>9,000] households in Wales.
    The scheme will cost [£2 million>£2 billion] to run.
    [Half>A third] of the wards were closed in winter.
    The team interviewed [>350 ]teachers about their workload.""",
    "unsourced quotation": """
    The drug looks promising, [>and "it is a miracle that will change medicine", ]said Dr Marsh.
    Professor Okafor said[ the trial was small>: "We have finally beaten this disease"].""",
}
HARMLESS = """
    [One in five>A fifth] of pupils missed breakfast.
    [25%>A quarter] of the nurses reported back pain.
    Many families suffer from [not having>a lack of] access to clean water.
    [No study has examined>This is the first study to examine] the effect of noise on sleep.
    The water in the village is [not fit>unfit] to drink.
    The vaccine [has not been>has still to be] tested in older children.
    The treatment [did not prevent>failed to prevent] the spread of the disease.
    Walking to work [lowers>reduces] blood pressure in office staff.
    Unemployment [rose>increased] sharply in the north last winter.
    The supplement [may>could] prevent memory loss in old age.
    Poor sleep is [associated with>linked to] depression in teenagers.
    The drug helped [patients>people] with severe asthma.
    The study followed [704,481 men>men for 1.5 years] in Sweden.
    The [taller>shorter] you are, the [higher>lower] your risk of clots.
    [Some>Only] 4% of the children never watched television.
    It [led to a 12% fall in strokes and a 26%>led to a 26%] fall in diabetes.
    The mouthwash was sold as a cure for the disease[> in the 19th century].
    The drug [>not only ]cut deaths from stroke in the trial.
    The firm paid [$5,000,000>5 million dollars] for the site.
    The survey covered [4,000>four thousand] households in Wales."""


def kinds(line):
    source, article = (re.sub(r"\[(.*?)>(.*?)\]", side, line.strip()) for side in (r"\1", r"\2"))
    source, article = (text[0].upper() + text[1:] for text in (source, article))
    return [flag.kind for own in textsim.attribute(article, [source]) for flag in own.flags]


def test_changes_are_flagged_by_their_kind():
    lines = [(kind, line) for kind, own in CHANGED.items() for line in own.strip().split("\n")]
    missed = [(line, kinds(line)) for kind, line in lines if kind not in kinds(line)]
    assert missed == []


@pytest.mark.parametrize("line", HARMLESS.strip().split("\n"), ids=str.strip)
def test_harmless_changes_are_not(line):
    assert kinds(line) in ([], ["number"] * ("704" in line))


@pytest.mark.parametrize(
    "change", ["4,012>4,000", "31%>A third", "19.6>20", "2.04 million>2 million"]
)
def test_rounding_is_marked_apart(change):
    assert kinds(f"[{change}] of the households in Wales took part.") == ["rounding"]


def test_a_speaker_whom_no_source_names_was_interviewed():
    source = "The drug looks promising, said Dr Marsh."
    article = 'Dr Okafor, who had no part in it, said: "We need a far larger trial first."\n\n'
    found = textsim.attribute(
        f'{article}"Nobody should change their tablets yet," she added.', [source]
    )
    assert [own.flags for own in found] == [[], []]


@pytest.mark.parametrize("speaker", ["Dr Anna Patel", "Dr. Anna Patel", "Prof. A. Patel", "Patel"])
@pytest.mark.parametrize("after", ["", " Britons drink a great deal of tea."])
def test_a_speakers_name_ends_with_its_sentence(speaker, after):
    article = f'"Everyone should drink four cups a day," said {speaker}.{after}'
    first = textsim.attribute(article, ["Coffee looks promising, said Dr Anna Patel."])[0]
    assert [flag.kind for flag in first.flags] == ["unsourced quotation"]


def test_another_unit_is_quoted_as_the_texts_spell_it():
    line = "The ferry will stop running for six {} this winter."
    [sentence] = textsim.attribute(line.format("months"), [line.format("weeks")])
    assert sentence.flags == [("number", "six months", "six weeks")]


@pytest.mark.parametrize("citation", [" [2]", "[12]", " [3, 14]", " [4–7]"])
def test_a_citation_is_no_number(citation):
    line = "The drug cut deaths from stroke by 14% in the trial{}."
    for source in ("", " [9]"):
        assert textsim.attribute(line.format(citation), [line.format(source)])[0].flags == []
