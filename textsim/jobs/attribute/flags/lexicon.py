"""The English words on which a claim can turn, as stems."""

from ....text import languages

_STEM = languages.stemmer("en")


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(_STEM, words.split()))


def _pairs(words: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in words.split())


# Their stem is that of "relate", which means something else.
MISLEADING = frozenset(["relative", "relatively", "relatives"])
IRREGULAR = _pairs("""rose:rise risen:rise fell:fall fallen:fall grew:grow grown:grow shrank:shrink
    shrunk:shrink led:lead made:make won:win lost:lose kept:keep found:find shown:show
    proven:prove mice:mouse women:woman men:man children:child died:die gave:give took:take
    bought:buy sold:sell""")

# By these, a change that the reader has found is called a negation.
DENYING = _stems("fail unable refuse hardly rarely seldom barely scarcely unlikely deny lack non")
NEGATIVE_PREFIXES = "un", "in", "im", "il", "ir", "non", "dis", "ab", "a"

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
LOOSENING = {"about", "around", "nearly", "almost", "roughly", "some", "only", "just"}
APPROXIMATING = LOOSENING - {"only", "just"} | {"than", "over", "least"}
