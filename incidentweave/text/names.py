"""Who and where: runs of capitalised words, told apart by a gazetteer and by how they are used."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from incidentweave.text.dates import MONTHS, WEEKDAYS
from incidentweave.text.lexicon import CITY, REGION, known_places, ordinary_words
from incidentweave.text.terms import STOP_WORDS, word_set


class Names(NamedTuple):
    characters: tuple[str, ...]
    places: tuple[str, ...]


class _Mention(NamedTuple):
    name: str
    is_located: bool  # it follows "in", "near" or the like
    has_title: bool


_TITLES = word_set(
    """
    mr mrs ms miss dr sir lord lady sheikh imam mullah rev father president minister secretary
    chancellor premier king queen prince governor gov mayor senator sen rep ambassador envoy judge
    justice attorney prosecutor coroner sheriff chief officer deputy detective det inspector
    superintendent commissioner constable trooper general gen colonel col major maj captain capt
    lieutenant lt sergeant sgt corporal cpl admiral adm commander cmdr brig spokesman spokeswoman
    spokesperson director chairman professor prof coach
    """
)
_PLACE_ENDINGS = word_set(
    """
    street st avenue ave road rd boulevard blvd drive lane highway parkway circle square park county
    parish province district city town township village island islands river lake bay beach valley
    mountains heights bridge airport station apartments terrace mall market camp strip
    """
)
_NOT_NAMES = word_set(
    """
    jan feb mar apr jun jul aug sep sept oct nov dec mon tue wed thu fri gmt bst est edt cst cdt pst
    pdt et utc am pm ap afp reuters cnn bbc nbc abc cbs getty twitter facebook youtube tv jr sr ok
    """
).union(MONTHS, WEEKDAYS, STOP_WORDS - {"don", "will"})
_NATIONALITY = re.compile(
    r"french|dutch|greek|british|swiss|thai|afghans?"
    r"|arabs?|muslims?|islamic|islamists?|christians?|western|kurdish|turkish|spanish|lebanese"
    r"|chinese|italians?|germans?|europeans?|americans?|palestinians?|mexicans?|canadians?"
    r"|(?P<root>\w{3,}?)(?:ian|an|n|ese|ish|i)s?"
)
_CAPITALISED = (
    r"(?:(?:al|el|Al|El)-)?(?:(?:[A-Z]\.){2,}"
    r"|[A-ZÀ-ÖØ-ÞĀ-ſА-Я][^\W\d_]*(?:['’][^\W\d_]{2,}|-[A-Z][^\W\d_]+)*)"  # noqa: RUF001
)
_ABBREVIATED = r"(?:[A-Z]|Mr|Mrs|Ms|Dr|St|Gen|Col|Lt|Sgt|Capt|Maj|Gov|Sen|Rep|Rev|Det)\."
_RUN = re.compile(
    rf"(?<![\w'’-])(?:(?:{_ABBREVIATED}|{_CAPITALISED})[ \xa0](?:(?:bin|al|de|van|von) )?"  # noqa: RUF001
    rf"(?=[A-ZÀ-ÖØ-ÞĀ-ſА-Я]|[ae]l-))*{_CAPITALISED}"  # noqa: RUF001
)
_LOCATED = re.compile(
    r"\b(?:[Ii]n|[Nn]ear|outside|across|(?:city|town|village|district|province|island|suburb|port"
    r"|neighbou?rhood|north|south|east|west|outskirts|block|streets|capital) of|capital,?)"
    r"(?: (?:north|south|east|west|north-?east|north-?west|south-?east|south-?west)(?:ern)?"
    r"| central| downtown| suburban)? $"
)
_MID_SENTENCE = re.compile(r"[a-z,;] $")
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{4}")
_MAX_NAME_WORDS = 5
_LOCATED_SHARE_OF_A_PLACE = 0.25


def names_in(texts: Sequence[str]) -> list[Names]:
    """Texts are read together: a name that follows "in" in one is a place in the others too."""
    mentions = [list(_mentions(text)) for text in texts]
    places = _places_among([mention for each in mentions for mention in each])
    found = (dict.fromkeys(mention.name for mention in each) for each in mentions)
    return [
        Names(
            tuple(name for name in names if name not in places and not _is_nationality(name)),
            tuple(name for name in names if name in places),
        )
        for names in found
    ]


def place_key(name: str) -> str:
    """How the gazetteer spells a name: in lower case, with no accents or full stops."""
    name = name.casefold().replace(".", "")
    if name.isascii():
        return name
    return "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))


def place_size(name: str) -> int:
    """REGION, CITY or TOWN, or 0 for a place that the gazetteer lacks."""
    return known_places().get(place_key(name), 0)


def _mentions(text: str) -> Iterator[_Mention]:
    if text.islower():
        yield from _places_in_lower_case(text)
        return
    is_prose = len(_LOWER_CASE_WORD.findall(text, 0, 200)) > 1  # not a headline in capitals
    for run in _RUN.finditer(text):
        start = run.start()
        is_marked = is_prose and bool(_MID_SENTENCE.match(text, max(0, start - 2), start))
        is_located = bool(_LOCATED.search(text, max(0, start - 32), start))
        is_located &= not text.startswith(("'s", "’s"), run.end())  # noqa: RUF001
        yield from _names_of_run(run[0].split(), is_prose, is_marked, is_located)


def _names_of_run(
    run: list[str], is_prose: bool, is_marked: bool, is_located: bool
) -> Iterator[_Mention]:
    """Split a run at titles and at words whose capital says nothing."""
    if len(run) > 1 and place_size(" ".join(run)):
        yield _Mention(_tidied(run), is_located, False)
        return
    ordinary = ordinary_words()
    name: list[str] = []
    has_title = False
    for position, word in enumerate([*run, "the"]):
        folded = word.casefold().rstrip(".")
        is_plain = folded in ordinary and (not is_prose or (position == 0 and not is_marked))
        is_acronym = word in ("US", "WHO") and is_prose
        is_initial = len(word) == 2 and word[1] == "." and bool(name)
        if is_acronym or is_initial or not (folded in _NOT_NAMES or folded in _TITLES or is_plain):
            name.append(word)
            continue
        is_office = folded in _TITLES and name and name[-1].casefold() in ordinary
        is_plain_word = len(name) == 1 and name[0].casefold() in ordinary and not name[0].isupper()
        if 0 < len(name) <= _MAX_NAME_WORDS and len(name[0]) > 1 and not is_office:  # noqa: SIM102
            if has_title or not is_plain_word or (is_located and place_size(name[0])):
                yield _Mention(_tidied(name), is_located, has_title)
        name, has_title, is_located = [], folded in _TITLES, folded in ("in", "near")


def _tidied(name: list[str]) -> str:
    """Datelines shout, as in "TRIPOLI", but acronyms keep their capitals."""
    text = " ".join(name)
    is_shouted = text.isupper() and (len(text) > 5 or (len(text) > 3 and place_size(text)))
    return text.title() if is_shouted and "." not in text else text


def _places_in_lower_case(text: str) -> Iterator[_Mention]:
    """With no capitals to go by, only well-known places can be found."""
    for word in re.findall(r"[^\W\d_]{4,}", text):
        if word not in ordinary_words() and place_size(word) >= CITY:
            yield _Mention(word.title(), True, False)


def _places_among(mentions: list[_Mention]) -> set[str]:
    counts = Counter(mention.name for mention in mentions)
    located = Counter(mention.name for mention in mentions if mention.is_located)
    people = {mention.name for mention in mentions if mention.has_title}
    people |= {name.rpartition(" ")[2] for name in counts if " " in name and not place_size(name)}

    def is_place(name: str) -> bool:
        size = place_size(name)
        if size == REGION and (located[name] or name not in people):
            return True
        if " " in name and name.rpartition(" ")[2].casefold() in _PLACE_ENDINGS:
            return True
        if located[name] >= _LOCATED_SHARE_OF_A_PLACE * counts[name]:
            return not _is_nationality(name)
        return bool(size) and (bool(located[name]) or (size == CITY and name not in people))

    return set(filter(is_place, counts))


def _is_nationality(name: str) -> bool:
    match = _NATIONALITY.fullmatch(name.casefold())
    if not match or place_size(name):
        return False
    root = match["root"]
    return not root or any(place_size(root + end) == REGION for end in ("", "a", "ia", "e"))
