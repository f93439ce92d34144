"""What a header says about its column, in English, Slovenian and a little German.

Words are in lower case and without accents. An English plural counts as its singular.
"""

import re
import unicodedata
from functools import lru_cache

Words = frozenset[str]


def _words(text: str) -> Words:
    return frozenset(text.split())


NAME = _words(
    "name nickname nick first firstname given full ime imena vzdevek vorname called "
    "surname last lastname family priimek nachname"
)
SURNAME = _words("surname last lastname family priimek nachname")
PERSON = _words(
    "person people pupil student child children kid user username userid uid respondent "
    "participant customer member viewer reader listener voter rater reviewer fan who classmate "
    "oseba osebe ucenec ucenka ucenca ucenke ucenci dijak dijaki dijakinja otrok otroka otroci "
    "uporabnik uporabniki kdo schuler benutzer"
)
ITEM = _words(
    "item itemid iid title movie movieid film cartoon song track book band artist album game "
    "card product show serie food dish cuisine thing isbn anime naslov naslovi naziv risanka "
    "risanke filmi filma knjiga knjige pesem pesmi izvajalec igra igre kartica kartice predmet "
    "izdelek stvar stvari jed glasbena titel buch"
)
CHOICE = _words(
    "choice choose chose chosen pick picked favourite favorite fav fave select selected "
    "selection tick like liked love best top preference answer izbira izbire izbor izberi "
    "izberite izbrane oznaci najljubsa najljubsi najljubse najljubsih najraje vsec odgovor wahl"
)
ORDINAL = _words("first second third st nd rd th prva druga tretja prvi drugi tretji")
RATING = _words("rating rate score star value mark ocena ocene zvezdice tocke bewertung")
TIME = _words(
    "timestamp time date datetime ts when start completion modified submitted created "
    "casovni zig cas datum ura zacetka zakljucka dokoncanja zeitstempel"
)
EMAIL = _words("email mail posta postni eposta")
PICTURE = _words(
    "picture image img poster cover photo thumbnail icon flag slika slike slicica plakat "
    "naslovnica fotografija bild"
)
NOT_PICTURE = _words(
    "trailer video youtube spotify wiki wikipedia website homepage imdb source vir napovednik"
)
ID = _words("id no nr num number index row rank st stevilka zap zaporedna sifra")
TOTAL = _words(
    "total subtotal sum count average avg mean median vote skupaj vsota sestevek "
    "povprecje stevilo glasov glasovi summe gesamt ukupno σ"
)
ABOUT_PEOPLE = _words(
    "age gender sex class grade year consent starost spol razred oddelek leto letnik klasse"
)
"""Never an item, whatever the column holds."""
ABOUT_ITEMS = _words(
    "genre category tag studio director author artist length duration runtime minute min "
    "season episode page price released release decade animated animation sequel imdb budget "
    "difficulty keyword tezavnost publisher description "
    "zanr zvrst kategorija reziser avtor dolzina trajanje cena opis izid"
)
ATTRIBUTE = (
    ABOUT_PEOPLE
    | ABOUT_ITEMS
    | RATING
    | PICTURE
    | _words(
        "type kind country language school teacher group team note comment remark link url "
        "popularity available weight origin vrsta drzava jezik sola ucitelj skupina opomba "
        "opombe komentar povezava jahr"
    )
)
_FILLER = _words("id name title the your of s and in is what my e tvoje vase ime number no")
_WITH_TOTAL = _words("grand of number no pick picked rating score all per row column izbir vse")
_WITH_ATTRIBUTE = _words("of the in main original first running izida link url file")

_COUNTS = (
    "two dve dva|three tri|four stiri|five pet|six sest|seven sedem|eight osem|nine devet|ten deset"
)
_AT_MOST = re.compile(r"\b(up to|at most|at least|or|to|max\w*|do|najvec|vsaj|ali)\b|\d \d")


@lru_cache(maxsize=4096)
def words_of(header: str) -> tuple[str, ...]:
    """ "userId" is user, id; "Časovni žig" is casovni, zig; "Rating (1-5)" is rating."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:200])
    text = re.sub(r"(?<=.)[(\[][^)\]]*[)\]]", " ", text)
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W\d_]+|[0-9]+", text.casefold()))


def _among(word: str, words: Words) -> bool:
    return word in words or (len(word) > 3 and word.removesuffix("s") in words)


def mentions(header: str, words: Words) -> bool:
    return any(_among(word, words) for word in words_of(header))


def says(header: str, words: Words, besides: Words = _FILLER) -> bool:
    """Whether the header is one of the words and little else: "Movie title", not "Scary Movie"."""
    return mentions(header, words) and all(
        _among(word, words) or _among(word, besides) for word in words_of(header)
    )


def says_person(header: str) -> bool:
    return says(header, PERSON, _FILLER | NAME)


def says_name(header: str) -> bool:
    """A person's, most likely; but cartoons have names too."""
    return says(header, NAME) and words_of(header) not in (("first",), ("last",), ("family",))


def says_item(header: str) -> bool:
    return says(header, ITEM, _FILLER | {"skupina"})


def says_id(header: str) -> bool:
    return header in ("#", "№", "Unnamed: 0") or says(header, ID, frozenset())


def says_total(header: str) -> bool:
    """Not Total Recall, nor Sum 41."""
    return header == "∑" or says(header, TOTAL, _WITH_TOTAL)


def says_attribute(header: str) -> bool:
    return says(header, ATTRIBUTE, _WITH_ATTRIBUTE)


def says_key(header: str) -> bool:
    """Whether this is a word by which a row is known to be the header."""
    return says_person(header) or says_name(header) or says_item(header) or says(header, TIME)


def asked_count(question: str) -> int | None:
    """3 for "Pick three cartoons"; None for "Pick up to three"."""
    words = words_of(question)
    if _AT_MOST.search(" ".join(words)) or not mentions(question, CHOICE):
        return None
    counts = {
        word: count
        for count, spellings in enumerate(_COUNTS.split("|"), 2)
        for word in (str(count), *spellings.split())
    }
    found = [counts[word] for word in words[1:] if word in counts]
    return found[0] if len(found) == 1 else None
