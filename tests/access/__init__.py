"""Who may use each route, and the means to try them all.

Each area's module has `RULES`, from "METHOD route" to who may, or to who may and then one or more
valid bodies (for GET, queries). `{names}` stand for the rows that world.py makes.
"""

NOBODY = set()
OWNER = {"owner"}
REVIEWERS = OWNER | {"adjudicator"}
CODERS = REVIEWERS | {"annotator"}
READERS = REVIEWERS | {"reader"}
MEMBERS = CODERS | READERS
ACCOUNTS = MEMBERS | {"outsider", "removed"}
ANYONE = ACCOUNTS | {"participant", "signed out"}
