import re

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def xml_safe(text: str, stand_in: str = "\ufffd") -> str:
    """XML 1.0 has no way to write most control characters, which scraped text may hold."""
    return _FORBIDDEN.sub(stand_in, text)
