"""Who may use each route. test_access.py reads every module here.

A module has `RULES`, from "METHOD route" to who may, or to who may and a valid body. If its routes
name ids of their own, `ids(owner, collection, finish)` makes those rows and returns the ids.
"""

OWNER = {"owner"}
REVIEWERS = OWNER | {"adjudicator"}
CODERS = REVIEWERS | {"annotator"}
READERS = REVIEWERS | {"reader"}
MEMBERS = CODERS | READERS
