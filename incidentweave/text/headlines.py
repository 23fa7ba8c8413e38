"""Short titles cut from news text. Each comes with how well it reads, from 0 to 1."""

import re

from incidentweave.text.actions import ACTIONS, actions_in
from incidentweave.text.furniture import without_run_in
from incidentweave.text.phrasing import TITLE_LENGTH, opening_words
from incidentweave.text.terms import STOP_WORDS, words

Title = tuple[str, float]

_SAID = r"(?:said|says?|told|reported|reports|added|confirmed|announced|claimed)"
_SENTENCE_END = re.compile(r"(?:(?<=[a-z]{4}[.!?])|(?<=[a-z][.!?][\"”]))\s+(?=[\"“]?[A-Z])")
_OPENER = re.compile(
    rf"(?:But|And|Meanwhile|However|Also|Earlier|Later|Separately|Elsewhere),? "
    rf"|According to [^,]{{1,50}}, |On \w+day,? |[^,\"“]{{1,60}}? {_SAID}"
    rf"(?:(?: [\w']+){{0,4}} that|(?: on)? \w+day|(?<!told)) (?=\S+ \S+ \S+ \S+)"
)
_ATTRIBUTION = re.compile(rf",[\"”]? (?:according to .*|[^,]{{0,60}}\b{_SAID}\b[^,]*)$")
_ASIDE = re.compile(r", \d\d?,| \([^()]*\)")
_CLAUSE_END = re.compile(
    r"[,;:] | [-–—]+ |"  # noqa: RUF001
    r" (?=(?:after|as|when|while|but|which|where|amid|before|despite|because|following) )"
)
_PHRASE_END = re.compile(r" (?=(?:in|on|at|near|during|and|for|with|by|from|to|that|who) )")
_SITE_NAME = re.compile(r"(?i:^breaking(?: news)?\W+)|\s+(?:\||[-–—] (?=[^-–—]{1,35}$)).*")  # noqa: RUF001
# It leans on its context, is only a subordinate clause, speaks in person, or has furniture in it.
_NO_TITLE = re.compile(
    r"^(?:He|She|They|It|His|Her|Their|This|That|These|Those|Or|If|When|While|As|After|Of|Despite"
    r"|Although|Since|Because|With|In|Apparently|Speaking|Anyway|Even|Killed|Though)\b"
    r"|\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|there$)\b|\?|NEW:| \| "
)
_LOOSE_ENDS = STOP_WORDS | {"along", "according", "least", "including", "well", "early", "late"}
_BARE_INFINITIVE = re.compile(r" to [a-z]+$")
_MIN_WORDS = 4
_QUOTES = "\"“”' "


def clause_about(text: str, action: str | None) -> Title:
    """The main clause of the first sentence that names this kind of action."""
    text = without_run_in(" ".join(text[:1500].split()))
    sentences = _SENTENCE_END.split(text)
    sentence = next((each for each in sentences if _names(each, action)), sentences[0])
    quality = 0.6 if sentence.startswith(tuple(_QUOTES)) else 1.0
    sentence = _ATTRIBUTION.sub("", _ASIDE.sub("", sentence)).strip(_QUOTES + "-*").rstrip(".,")
    while (opener := _OPENER.match(sentence)) and _names(sentence[opener.end() :], action):
        sentence = sentence[opener.end() :].lstrip(_QUOTES)
    if not sentence:
        return opening_words(text), 0.1
    sentence = sentence[0].upper() + sentence[1:]
    title, fluency = _shortened(sentence, action)
    is_flawed = _NO_TITLE.search(title) or sum(map(title.count, '"“”')) % 2
    return title, quality * fluency * (0.2 if is_flawed else 1)


def _shortened(sentence: str, action: str | None) -> Title:
    if len(sentence) <= TITLE_LENGTH:
        return sentence, 1 if _names(sentence, action) else 0.4
    for pattern, fluency in ((_CLAUSE_END, 1), (_PHRASE_END, 0.8)):
        ends = [match.start() for match in pattern.finditer(sentence, 0, TITLE_LENGTH + 12)]
        for end in reversed([end for end in ends if end <= TITLE_LENGTH]):
            clause = sentence[:end].rstrip(", ")
            terms = words(clause)
            is_whole = len(terms) >= _MIN_WORDS and terms[-1] not in _LOOSE_ENDS
            if is_whole and not _BARE_INFINITIVE.search(clause) and _names(clause, action):
                return clause, fluency
    return opening_words(sentence), 0.3


def plain_headline(headline: str, action: str | None) -> Title | None:
    """Less the name of its site, if it is short and names this kind of action."""
    headline = _SITE_NAME.sub("", " ".join(headline[:300].split()))
    fits = len(headline) <= TITLE_LENGTH and len(words(headline)) >= _MIN_WORDS
    return (headline, 1.3) if fits and action and _names(headline, action) else None


def _names(text: str, action: str | None) -> bool:
    return not action or any(ACTIONS[kind].name == action for _, kind in actions_in(words(text)))
