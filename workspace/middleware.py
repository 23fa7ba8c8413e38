from collections.abc import Callable
from math import ceil
from urllib.parse import urlencode, urlsplit

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from workspace.throttles import TooManyAttempts

PAGE_METHODS = "GET", "HEAD", "POST"


class PageRequestMiddleware(MiddlewareMixin):
    """Refuses what no page's view expects. They would take any other method for GET."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path_info.startswith("/api/"):
            return None
        try:
            urlsplit(request.headers.get("HX-Current-URL", ""))
        except ValueError:
            raise BadRequest("HX-Current-URL is not a URL") from None
        return None if request.method in PAGE_METHODS else HttpResponseNotAllowed(PAGE_METHODS)


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponseBase:
        """Send the whole window to the sign-in page, so that it never lands inside a fragment."""
        if htmx := HtmxDetails(request):
            query = urlencode({"next": htmx.current_url_abs_path or "/"})
            return HttpResponseClientRedirect(f"{reverse('sign_in')}?{query}")
        return super().handle_no_permission(request, view_func)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        """Keep one person's pages from the next person at the same browser."""
        add_never_cache_headers(response)
        return response


class ThrottleMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooManyAttempts):
            return None
        context = {"minutes": ceil(error.seconds / 60)}
        response = render(request, "workspace/too_many_attempts.html", context, status=429)
        response["Retry-After"] = ceil(error.seconds)
        return response
