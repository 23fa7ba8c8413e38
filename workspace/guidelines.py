"""What annotators are told when an owner has written nothing, and how guidelines are laid out."""

from itertools import groupby

DEFAULT_SUBJECT = "violent action"

_VIOLENCE = """\
# Step 1: On subject?
Answer yes when the passage reports a specific act of violence, or its direct toll. Judge what this passage says; use the article only to understand it.
- Yes: attacks, clashes, shootings, bombings, arson and kidnappings, and the deaths, injuries and damage that they caused. A mention in passing counts.
- No: threats, plans, talks, statistics, opinions, accidents, and arrests or trials that do not describe the act.
- Unsure: the passage could be read either way. Leave a note that says why.
> Yes: “Gunmen fired on a bus near the border on Monday, wounding four.”
> Yes: “The mayor visited the market that was bombed last week.”
> No: “The group has threatened to attack polling stations.”
> No: “Gun crime rose by a tenth last year.”"""  # noqa: E501

_ANY_SUBJECT = """\
# Step 1: On subject?
Answer yes when the passage reports a specific case of {subject}. Judge what this passage says; use the article only to understand it.
- Yes: something that happened, even if it is mentioned in passing.
- No: plans, statistics, opinions and general background.
- Unsure: the passage could be read either way. Leave a note that says why."""  # noqa: E501

_LATER_STEPS = """
# Step 2: Which incident?
An incident is one happening: the same people doing the same thing, at one time and place.
- Reports of it go together, even if their figures differ.
- What happens later or elsewhere is another incident.
- If a passage reports two incidents, choose the one that it says most about.
> Same: “A blast killed three at the station” and “The toll of the station bombing rose to five.”
> Different: “A blast killed three at the station” and “Police raided the suspects' flat that night.”
# Step 3: Linked?
Link two incidents when one led to the other or followed on from it. Point from the cause to the result. Being close in time is not enough.
- Consequence: the first caused the second. Reaction: someone chose to answer the first. Follow-up: the second is the next stage of the first.
- Background, comment, analysis and prediction: one explains, remarks on, examines or foretells the other.
- Only related: they share a place or a group, and nothing more.
- With many incidents, mark the central ones as key, and go through their pairs first.
> Reaction: “Rebels shelled the base” led to “Jets struck rebel positions in reply.”
> No link: two robberies in different towns on the same day."""  # noqa: E501

_MARKS = {"# ": "heading", "- ": "points", "> ": "examples"}


def standard_guidelines(subject: str) -> str:
    is_default = subject.casefold() == DEFAULT_SUBJECT
    return (_VIOLENCE if is_default else _ANY_SUBJECT.format(subject=subject)) + _LATER_STEPS


def blocks_of(text: str) -> list[tuple[str, list[str]]]:
    """Each run of lines of one kind, without their marks."""
    lines = filter(None, map(str.strip, text.splitlines()))
    return [
        (kind or "text", [line[2:] if kind else line for line in run])
        for kind, run in groupby(lines, lambda line: _MARKS.get(line[:2]))
    ]
