from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularAPIView

APPS = ["workspace", "annotation", "threading_app", "calibration", "exchange"]


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")


@csrf_exempt
@login_not_required
def unknown_route(request: HttpRequest) -> HttpResponse:
    detail = "There is no such route. Routes end with a slash, and /api/schema/ lists them."
    return JsonResponse({"detail": detail}, status=404)


urlpatterns = [
    path("healthz", health, name="health"),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    *(path("", include(f"{app}.urls")) for app in APPS),
    re_path("^api/", unknown_route),
]
