from threading_app.storylines.comparisons import COMPARISON
from threading_app.storylines.runs import STORYLINE

STORYLINE_JOBS = [STORYLINE, COMPARISON]
