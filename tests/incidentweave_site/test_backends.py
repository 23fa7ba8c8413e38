from django.db import connection

from workspace.models import Job


def test_a_nul_is_no_error_in_text_json_or_a_search(owner):
    text = "a\0b \\u0000 \\\0"
    owner.project.jobs.create(title=text, arguments={text: text}, started_by=owner.user)
    job = Job.objects.get(title=text)
    kept = text if connection.vendor == "sqlite" else text.replace("\0", "\ufffd")
    assert (job.title, job.arguments) == (kept, {kept: kept})
