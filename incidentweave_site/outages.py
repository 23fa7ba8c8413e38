"""Answer 503, with the cause, while the disk is full or the database is away."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from workspace.outages import outage_behind


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this for an error in a view or in any middleware. It reads no database."""
    error = sys.exception()
    outage = error and outage_behind(error)
    if request.path.startswith("/api/") or not request.accepts("text/html"):
        detail = outage or "Something went wrong, and the server's log has the details"
        response: HttpResponse = JsonResponse({"detail": f"{detail}."})
    else:
        response = HttpResponse(render_to_string("500.html", {"outage": outage}))
    response.status_code = 503 if outage else 500
    if outage:
        response["Retry-After"] = "5"
    add_never_cache_headers(response)
    return response
