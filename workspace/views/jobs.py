from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from workspace.access import PageRequest, open_job
from workspace.jobs.kinds import KINDS
from workspace.jobs.services import cancel_job


def job(request: PageRequest, job_id: int) -> HttpResponse:
    member, job = open_job(request.user, job_id)
    kind = KINDS[job.kind]
    context = {"member": member, "job": job, "kind": kind, "may_cancel": member.has(kind.right)}
    return render(request, "workspace/job.html" + ("#status" if request.htmx else ""), context)


@require_POST
def cancel(request: PageRequest, job_id: int) -> HttpResponse:
    member, job = open_job(request.user, job_id)
    cancel_job(member=member, job=job)
    return redirect(job)
