import pytest

import textsim
from textsim.text.numerals import reading, stated


def values(text, language):
    return [own.values[-1] for own in stated(text, language) if not own.is_doubtful]


def number_flags(article, source):
    sentences = textsim.attribute(article, [source])
    return [flag.text for own in sentences for flag in own.flags if flag.kind == "number"]


# As ICU 72 spells them. The table was made with another program, and from other numbers.
SPELT = """
ar 584 خمسة مائة وأربعة وثمانون
bg 110972 сто десет хиляди деветстотин седемдесет и два
ca 4295 quatre mil dos-cent noranta-cinc
cs 333 tři sta třicet tři
da 828812 ottehundrede og otteogtyve tusind ottehundrede og tolv
de 745 siebenhundertfünfundvierzig
el 492124 τετρακόσιες εννενήντα δύο χίλιάδες εκατόν είκοσι τέσσερα
es 422 cuatrocientos veintidós
et 962 üheksasada kuuskümmend kaks
fa 476 چهارصد و هفتاد و شش
fi 7792 seitsemälletuhannelleseitsemällesadalleyhdeksällekymmenellekahdelle
fr 6864 six mille huit cent soixante-quatre
he 609 שש מאות ותשעה
hi 748928 सात लाख अड़तालीस हज़ार नौ सौ अट्ठाईस
hr 362737 tristo šezdeset i dvije tisuća sedamsto trideset i sedam
hu 5533 ötezerötszázharminchárom
hy 3303 երեք հազար երեքհարյուր երեք
id 110132 seratus sepuluh ribu seratus tiga puluh dua
it 645 seicentoquarantacinque
ja 6532 六千伍百参拾弐
ka 1305 ათას სამასხუთი
ko 355 삼백오십오
lt 235413 du šimtai trisdešimt penki tūkstančiai keturi šimtai trylika
lv 576018 piecsimt septiņdesmit seši tūkstoši astoņpadsmit
mk 906233 деветсто шест илјада двесто триесет и три
ms 6789 enam ribu tujuh ratus lapan puluh sembilan
nb 2739 to tusen sju hundre og trettini
nl 887 achthonderdzevenentachtig
pl 512377 pięciuset dwunastu tysięcy trzystu siedemdziesięciu siedmiu
pt 316257 trezentos e dezesseis mil duzentos e cinquenta e sete
ro 3602 trei mii şase sute două
ru 577827 пятьсот семьдесят семь тысяч восемьсот двадцать семь
sk 125109 jednasto dvadsaťpäť tisíc jednasto deväť
sq 536795 pesëqind e tridhjetë e gjashtë mijë e shtatëqind e nëntëdhjetë e pesë
sr 688808 шестсто осамдесет и осам хиљада осамсто осам
sv 838632 åttahundratrettioåttatusen sexhundratrettiotvå
th 738 เจ็ดร้อยสามสิบแปด
tr 273533 iki yüz yetmiş üç bin beş yüz otuz üç
uk 2947 дві тисячі девʼятсот сорок сім
vi 757 bảy trăm năm mươi bảy
zh 402 四百〇二
zh 373086 三十七萬三千零八十六
"""


@pytest.mark.parametrize("line", SPELT.strip().splitlines())
def test_spellings_of_icu_are_read_back(line):
    language, value, text = line.split(" ", 2)
    assert values(text, language) == [value]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("de", "1,5 Mrd. Euro und vierhundertelf", "1500000000 411"),
        ("de", "Sie nahm zwei Millionen ein", "2000000"),
        ("de", "1.000 oder 2,000 oder 0,125 am 1.2.2020", "1000 2000 1/8 1.2.2020"),
        ("es", "entre dos mil y tres mil, o 2 mil millones", "2000 3000 2000000000"),
        ("es", "En 2018 millones de personas", "2018"),
        ("fr", "3 000 000 et quatre-vingt-dix pour cent, à 50 cents", "3000000 90 50"),
        ("ca", "a 5 km", "5"),
        ("cs", "se 3 miliony", "3000000"),
        ("zh", "两百万，1.5万亿，3万5000，二〇一八年", "2000000 1500000000000 35000 2018"),
        ("zh", "我们一起去四川，万一下雨就十分麻烦，千万不要", ""),
        ("ja", "1億2000万人", "120000000"),
        ("ko", "1억 2천만 명, 300만원, 33세", "120000000 3000000 33"),
        ("ar", "٣ ملايين و٢٥٠ ألف، ٣٫٥ مليار", "3250000 3500000000"),
        ("fa", "سیصد و شش", "306"),
        ("hi", "५ लाख और दो करोड़", "500000 20000000"),
        ("th", "เขาสามารถจ่ายสามล้านบาท", "3000000"),
        ("hi", "दो करोड़ तीन लाख", "20300000"),
        ("it", "Tu sei una stella", ""),
    ],
)
def test_numbers_in_running_text(language, text, expected):
    assert values(text, language) == expected.split()


@pytest.mark.parametrize(
    ("frame", "source", "same", "other"),
    [
        ("Der Staat zahlt {} Euro für die Banken.", "3 Millionen", "drei Millionen", "3 Billionen"),
        ("Im Hafen liegen {} Schiffe aus Norwegen.", "dreiundzwanzig", "23", "vierzehn"),
        ("Die Preise stiegen im Mai um {}.", "fünf Prozent", "5 %", "sechs Prozent"),
        ("En el puerto hay {} barcos de Noruega.", "treinta y dos", "32", "once"),
        ("Nel porto ci sono {} navi dalla Norvegia.", "sei", "6", "sette"),
        ("政府为这些银行支付了{}元。", "300万", "3,000,000", "300亿"),
        ("港口里停着{}艘挪威的船。", "二十三", "23", "三十二"),
        ("وصلت إلى الميناء {} سفن من النرويج.", "ثلاث", "٣", "خمس"),
    ],
)
def test_attribute_flags_only_another_value(frame, source, same, other):
    source, same, changed = (frame.format(own) for own in (source, same, other))
    assert number_flags(changed, source) == [other]
    assert number_flags(same, source) == number_flags(source, same) == []


@pytest.mark.parametrize(
    ("article", "source"),
    [
        (
            "Ein Schiff brachte die Gäste in den Hafen.",
            "Das Schiff brachte zwei Gäste in den Hafen.",
        ),
        ("这个问题十分重要，我们一起解决。", "这个问题非常重要，我们两人共同解决。"),
    ],
)
def test_an_ordinary_word_is_no_changed_number(article, source):
    assert number_flags(article, source) == []


def test_a_last_word_with_another_meaning_gives_two_values():
    assert [own.values for own in stated("hai mươi năm", "vi")] == [("20", "25")]


def test_by_value_sees_other_languages():
    same = textsim.measure("by-value").similarity
    assert same("drei Millionen", "three million") == same("300万", "3,000,000") == 1
    assert same("3 Billionen", "3 trillion") == 1 > same("3 Billionen", "3 billion")
    assert same("300万", "300亿") == 0


def test_the_built_in_model_sees_a_magnitude():
    frame = "Der Staat zahlt {} Euro für die Banken.".format
    scores = [
        textsim.similarity(frame(own), frame("3 Millionen")) for own in ("3 Mio.", "3 Billionen")
    ]
    assert scores[0] > scores[1] + 0.1


IS_PORTUGUESE = pytest.mark.xfail(reason="alone, this name is two Portuguese words", strict=True)


@pytest.mark.parametrize(
    "text",
    [
        "Once the sea is due to net ten",
        pytest.param("Dos Passos", marks=IS_PORTUGUESE),
        "Zoë’s café sold 1,200",
    ],
)
def test_english_does_not_load_the_table(text, monkeypatch):
    monkeypatch.setattr(reading, "table", lambda: pytest.fail("It was loaded."))
    reading.hint.cache_clear()
    assert textsim.measure("by-value").similarity(text, "Two of 3.0") < 1
