"""Small pieces of English for rule sheets and narration."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    """Write ``1 card`` or ``2 cards``."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Write ``a, b and c``."""
    *rest, last = items
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def sentence(text: str) -> str:
    """Give text a capital letter and a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def clause(text: str) -> str:
    """Turn a sentence into something that fits inside another."""
    return (text[:1].lower() + text[1:]).removesuffix(".")


def spoken(name: str) -> str:
    """Write ``top_bottom`` as ``top bottom``."""
    return name.replace("_", " ")
