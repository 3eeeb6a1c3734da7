"""The English words on which a claim can turn, as stems."""

from ....text import languages

_STEM = languages.stemmer("en")


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(_STEM, words.split()))


def _pairs(words: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in words.split())


# Their stems are those of "relate" and "rarely", which mean something else.
MISLEADING = frozenset(["relative", "relatively", "relatives", "rare"])
IRREGULAR = _pairs("""rose:rise risen:rise fell:fall fallen:fall grew:grow grown:grow shrank:shrink
    shrunk:shrink led:lead made:make won:win lost:lose kept:keep found:find shown:show
    proven:prove mice:mouse women:woman men:man children:child died:die gave:give took:take
    bought:buy sold:sell""")

# They deny what follows, as "not" does.
DENYING = _stems("fail unable refuse hardly rarely seldom barely scarcely unlikely deny lack non")
# A sentence with one of these may say in other words what another one denies.
NEAR_DENIAL = DENYING | _stems("""absence absent first only few little less free unknown
    unclear uncertain rather instead stop avoid exclude except regardless irrespective despite
    independent need yet until similar same equal miss poor low limited difficult hard
    struggle impossible whether if unless doubt zero loss lose remain await pending quit nobody""")
NEGATIVE_PREFIXES = "un", "in", "im", "il", "ir", "non", "dis", "ab", "a"
NOT_NEGATED = _stems("""invaluable inflammable indifferent income inside improve disease away around
    along abuse unlike inpatient""")

# Each has two ends. A word of one end is the opposite of any word of the other.
OPPOSITES = [
    (_stems(one), _stems(other))
    for one, other in [
        (
            """increase raise rise higher high highest more most boost greater greatest grow
            growth longer taller larger bigger faster elevate gain climb soar surge double up
            upward extend expand lengthen accelerate speed heighten enhance strengthen
            stronger above over exceed cause trigger promote stimulate encourage maximum
            heavier jump widen wider broaden deepen thicker outperform outpace ahead intensify
            amplify maximise maximize multiply swell upgrade""",
            """decrease reduce reduction lower low lowest less least fewer cut fall drop
            decline shrink shorter smaller slower slow lose loss plunge halve down downward
            shorten diminish lessen weaken weaker below under prevent inhibit suppress block
            curb discourage minimum lighter slash dip narrow narrower thinner underperform lag
            trail dampen minimise minimize dwindle plummet slump downgrade""",
        ),
        (
            """better best improve improvement good benefit beneficial protect help safe safer
            healthy healthier positive effective success succeed relieve ease survive recover
            cure boost""",
            """worse worst worsen deteriorate bad harm harmful damage impair hurt dangerous
            danger risky toxic negative poor poorer useless failure fail aggravate die kill
            hinder""",
        ),
        ("before earlier early", "after later late"),
        ("older elderly", "younger young"),
        ("common frequent often usually always", "rare rarely seldom"),
        ("accept approve support agree confirm allow back", "reject oppose refute deny ban forbid"),
        ("win", "lose"),
        ("expensive costly richer rich", "cheap cheaper poorer poor"),
        ("include", "exclude"),
        ("majority", "minority"),
        ("open start begin", "close stop end"),
        ("warmer hotter warm hot", "cooler colder cool cold"),
        ("easier easy", "harder difficult"),
        ("profit surplus", "loss deficit"),
        ("guilty", "innocent"),
        ("true", "false"),
        ("buy", "sell"),
        ("import", "export"),
        ("tighten stricter tighter", "loosen relax looser"),
        ("attract", "repel deter"),
        ("absorb", "emit release"),
        ("activate", "deactivate silence"),
        ("present presence", "absent absence"),
        ("similar same identical alike", "different"),
        ("permanent chronic", "temporary acute"),
        ("benign", "malignant"),
        ("mild", "severe"),
        ("wetter wet", "drier dry"),
        ("urban city", "rural countryside"),
        ("public", "private"),
        ("north northern", "south southern"),
        ("east eastern", "west western"),
        ("closer nearer", "further farther"),
        ("advance", "retreat delay"),
        ("hire", "fire dismiss"),
        ("convict", "acquit"),
        ("praise welcome", "criticise criticize condemn"),
        ("remember", "forget"),
        ("optimistic happier", "pessimistic sadder"),
        ("mandatory compulsory", "optional voluntary"),
        ("resistant immune", "vulnerable susceptible"),
        ("professional", "amateur"),
    ]
]
# What stands before one of these cannot change places with what stands after it.
PIVOTS = "than", "to", "into", "over", "after"
# Before the same rest of a word, as in "overestimate" and "underestimate".
OPPOSITE_PREFIXES = _pairs("over:under hyper:hypo pre:post up:down in:out pro:anti macro:micro")

MODALS = frozenset(["may", "might", "could"])
# By their spelling, since "potential" and "potent" have one stem.
HEDGES = MODALS | {"possibly", "probably", "perhaps", "potentially", "seems", "seem", "seemed"}
HEDGES |= {"appears", "appear", "appeared"}
CAUTION = _stems("""may might could can possibly possible probably perhaps potential seem
    appear suggest likely hope believe think thought claim whether if would should indicate
    hint chance question""")
LINKS = _stems(
    "link associate association correlate correlation relate tie connect connection tend"
)
CAUSES = _stems("cause lead trigger result prevent cure make produce responsible blame drive give")
# Each has the weaker words, and then the stronger.
LADDERS = [
    (_stems(weaker), _stems(stronger))
    for weaker, stronger in [
        ("suggest indicate hint imply suspect believe", "prove confirm establish demonstrate"),
        ("preliminary tentative weak limited suggestive", "conclusive definitive strong firm"),
        ("partly partially part mostly largely", "entirely wholly completely fully solely totally"),
        ("may might could can", "will must always certainly definitely"),
        ("some several few many most", "all every everyone"),
        ("sometimes occasionally often", "always"),
        ("slight modest small marginal somewhat", "dramatic huge massive vast enormous sharp"),
        ("possible possibly probably likely", "certain certainly definitely"),
        ("reduce lower ease slow delay treat relieve", "eliminate cure eradicate"),
    ]
]

# In a sentence that is otherwise the same, any of the one for any of the other is a stronger claim.
WEAKER = _stems("contribute chance help partly one").union(*(weaker for weaker, _ in LADDERS))
WEAKER -= _stems("mostly largely")  # they mean "mainly"
STRONGER = _stems("""guarantee ensure inevitable undoubtedly clearly surely sure sole only main
    key chief entire""").union(*(stronger for _, stronger in LADDERS))
# After a link in the source, these verbs claim an effect.
EFFECTS = CAUSES | _stems("""increase raise boost double reduce lower cut halve slash slow improve
    protect harm damage worsen impair help""")

ANIMALS = _stems("""mouse rat rodent animal monkey macaque primate pig dog cat rabbit sheep
    zebrafish worm hamster ferret chimpanzee""")
TYPICAL_ANIMALS = "mice rats animals monkeys dogs birds fish insects whales cattle frogs bees"
KINDS_OF_ANIMAL = _stems("animal creature species mammal rodent bird fish insect primate pet")
_PEOPLE = _stems("people person human patient participant volunteer everyone")
# Each word with commas is a group, and two groups of one row exclude each other.
_GROUPS = [
    [_stems(group.replace(",", " ")) for group in row.split()]
    for row in [
        "man,male,boy,father,husband woman,female,girl,mother,wife",
        """baby,infant,newborn,child,kid,toddler,schoolchildren,pupil teenager,teen,adolescent
        adult,undergraduate,graduate elderly,pensioner,senior,retiree""",
        """doctor,physician,surgeon,gp,clinician nurse,midwife patient pharmacist dentist teacher
        student,pupil parent athlete worker,employee,staff employer,manager farmer soldier,veteran
        driver,motorist cyclist pedestrian prisoner renter,tenant homeowner,landlord tourist
        resident smoker vegetarian,vegan""",
    ]
]
HUMANS = _PEOPLE.union(*(group for row in _GROUPS for group in row))
HUMANS -= _stems("male female adult elderly newborn adolescent")  # also said of animals
SUBJECTS = [
    (ANIMALS | _stems("fish fly flies cell"), HUMANS),
    *((a, b) for row in _GROUPS for n, a in enumerate(row) for b in row[:n] if not a & b),
]

# Each unit's names, of which the first is shown.
_UNITS = """mg milligram milligrams, g gram grams, kg kilogram kilograms kilos,
    mcg microgram micrograms μg, lb lbs pound pounds, stone, oz ounce ounces,
    ml millilitres milliliters, litre litres liter liters, mm millimetres millimeters,
    cm centimetres centimeters, metre metres meter meters, mile miles, inch inches, foot feet,
    km kilometre kilometres kilometer kilometers, second seconds, minute minutes, hour hours,
    day days, week weeks, month months, year years, decade decades, time times fold, point points,
    tonne tonnes ton tons, celsius centigrade, fahrenheit, hectare hectares, acre acres,
    gallon gallons, pint pints, dollar dollars, euro euros, calorie calories kcal"""
UNITS = {word: names.split()[0] for names in _UNITS.split(",") for word in names.split()}
SCALING_PREFIXES = "nano", "micro", "milli", "centi", "kilo", "mega", "giga", "tera"
VAGUE_AMOUNTS = frozenset(["dozens", "hundreds", "thousands", "millions", "billions"])
# The units of one row convert into each other.
SCALES: list[dict[str, float]] = [
    {"minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "month": 365.25 / 12, "year": 365.25},
    {"year": 1, "decade": 10},
    {"mcg": 1e-6, "mg": 1e-3, "g": 1, "kg": 1e3, "tonne": 1e6},
    {"mm": 1e-3, "cm": 1e-2, "metre": 1, "km": 1e3},
    {"ml": 1e-3, "litre": 1},
]
APPROXIMATING = {"than", "over", "about", "around", "nearly", "almost", "roughly", "some", "least"}
