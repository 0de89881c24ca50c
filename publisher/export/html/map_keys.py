"""Writes a picture that is turned or has keys, which stand over it as text and links."""

from markupsafe import Markup

from publisher.document.tables import Figure, MapKey
from publisher.export.html.inline import InlineWriter
from publisher.export.html.markup import classes, element
from publisher.richtext.inline import bold

_HALF_A_KEY, _HALF_A_LETTER = 0.9, 0.3  # ems
_LETTERS_IN_A_LINE = 20  # of a label, whose width the style sheet limits


def keyed_picture(text: InlineWriter, figure: Figure, description: str, size_class: str) -> Markup:
    """Returns a box of the turned picture's shape, which holds the picture and its keys."""
    width, height = figure.turned_size
    share = figure.picture.width / width
    turn = f"width: {share:.2%}; transform: translate(-50%, -50%) rotate({figure.turn}deg)"
    shape = element("div", text.stylesheet.class_for(f"padding-top: {height / width:.2%}"))
    image = text.pictures.show(figure.picture, description, text.stylesheet.class_for(turn))
    return element("div", f"map {size_class}", shape, image, *(_key(text, key, figure) for key in figure.keys))


def _key(text: InlineWriter, key: MapKey, figure: Figure) -> Markup:
    """Returns a key, kept within the picture. Its position is from the left in any language, as the picture's is."""
    across, down = figure.turned_position(key)
    half_width = max(_HALF_A_KEY, _HALF_A_LETTER * (min(len(key.label), _LETTERS_IN_A_LINE) + 1))
    half_height = _HALF_A_KEY * (1 + len(key.label) // _LETTERS_IN_A_LINE)
    # An e-reader that does not know `clamp` keeps the plain position before it.
    position = "; ".join(
        f"{side}: {share:g}%; {side}: clamp({half:.1f}em, {share:g}%, 100% - {half:.1f}em)"
        for side, share, half in (("left", across, half_width), ("top", down, half_height))
    )
    css_class = classes("map-key", text.stylesheet.class_for(position), "secret-key" if key.is_secret else "")
    words, description = text.write(bold(key.label)), key.spoken(text.stylesheet.conventions.words["secret_key"])
    if href := key.anchor and text.anchors.address(f"#{key.anchor}"):
        return element("a", css_class, words, href=href, title=description, aria_label=description)
    return element("span", css_class, words, role="img", aria_label=description)
