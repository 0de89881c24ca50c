"""Writes a Word equation on one line, in plain signs."""

from publisher.word.xml_tree import Element, text_of

_SIGN_BEFORE = {"m:den": "/", "m:sup": "^", "m:sub": "_"}
_GROUPED = ("m:num", "m:den", "m:sup", "m:sub", "m:deg")


def equation_text(part: Element) -> str:
    """Returns an equation or a part of one as text, such as `(a+b)/2`."""
    if part.name == "m:t":
        return text_of(part)
    is_hidden = part.find_child_or_null("w:rPr").find_child("w:vanish")
    if is_hidden or part.name in ("w:del", "w:moveFrom"):
        return ""
    if part.name == "m:d":
        opening, closing = _sign(part, "m:begChr", "("), _sign(part, "m:endChr", ")")
        return opening + _sign(part, "m:sepChr", ",").join(map(equation_text, part.find_children("m:e"))) + closing
    if part.name == "m:rad":
        degree, base = ("".join(map(equation_text, part.find_children(name))) for name in ("m:deg", "m:e"))
        return f"{degree}√({base})"
    text = "".join(map(equation_text, part.children))
    if part.name == "m:nary":
        return _sign(part, "m:chr", "∫") + text
    if part.name in _GROUPED and text:
        return _SIGN_BEFORE.get(part.name, "") + (text if text.isalnum() else f"({text})")
    return text


def _sign(part: Element, name: str, usual: str) -> str:
    """Returns a sign that the properties of a part of an equation give, such as its opening bracket."""
    return str(part.find_child_or_null(f"{part.name}Pr").find_child_or_null(name).attributes.get("m:val", usual))
