from django.http import Http404, HttpRequest


def posted_id(request: HttpRequest, name: str) -> int:
    value = request.POST.get(name, "")
    if not (value.isascii() and value.isdecimal() and len(value) < 18):
        raise Http404
    return int(value)
