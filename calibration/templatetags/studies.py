from django import template

from incidentweave.text.phrasing import counted

register = template.Library()


@register.filter
def minutes(seconds: int) -> str:
    return counted(seconds, "second") if seconds % 60 else counted(seconds // 60, "minute")
