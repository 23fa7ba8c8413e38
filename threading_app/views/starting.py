"""What the pages that start jobs have in common."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import Form
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from annotation.views.reporting import errors_on
from incidentweave.configurable import Configurable
from threading_app.forms import ParametersForm
from workspace.access import PageRequest
from workspace.models import Collection, Job, Member
from workspace.roles import Right

PER_PAGE = 10

S = TypeVar("S", bound=Configurable)


def sent_by(request: PageRequest, member: Member) -> QueryDict | None:
    """The data of a form that starts jobs, if one was sent."""
    if request.method != "POST":
        return None
    member.require(Right.RUN)
    return request.POST


class SystemChoice(Generic[S]):
    """The menu of systems on a collection's page, and the parameters of the chosen one."""

    def __init__(
        self, request: PageRequest, member: Member, systems: Mapping[str, S], default: str
    ) -> None:
        self.request, self.member, self.systems = request, member, systems
        self.sent = sent_by(request, member)
        self.system = systems.get((self.sent or request.GET).get("system", ""), systems[default])
        self.parameters = ParametersForm(self.system, self.sent)

    def start(self, service: Callable[..., Job], collection: Collection, form: Form) -> Job | None:
        """`form` has the service's other arguments."""
        if form.is_valid() and self.parameters.is_valid():
            with errors_on(form):
                return service(
                    member=self.member,
                    collection=collection,
                    system=self.system.name,
                    parameters=self.parameters.cleaned_data,
                    **form.cleaned_data,
                )
        return None

    def render(self, template: str, polled: str, context: dict[str, Any]) -> HttpResponse:
        """The page, or for htmx the chosen system's options, or else the `polled` fragment."""
        if self.request.htmx:
            template += "#options" if "system" in self.request.GET else polled
        choice = {"system": self.system, "systems": self.systems, "parameters": self.parameters}
        return render(self.request, template, {"member": self.member} | choice | context)


def project_job_page(
    request: PageRequest,
    member: Member,
    template: str,
    *,
    form_class: Callable[..., Form],
    offered: Sequence[Collection],
    start: Callable[..., Job],
    listed: QuerySet[Any],
    **context: object,
) -> HttpResponse:
    """A list of what such jobs made, beside a form that starts one on some of `offered`."""
    form = form_class(offered, sent_by(request, member))
    if form.is_valid():
        with errors_on(form):
            return redirect(start(member=member, **form.cleaned_data))
    page: Page[Any] = Paginator(listed, PER_PAGE).get_page(request.GET.get("page"))
    context |= {"member": member, "form": form, "offered": offered, "page": page}
    return render(request, template, context)
