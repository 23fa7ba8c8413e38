from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularAPIView

from workspace.models import Job

handler500 = "incidentweave_site.outages.server_error"
APPS = ["workspace", "annotation", "threading_app", "calibration", "exchange"]


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    Job.objects.exists()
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
