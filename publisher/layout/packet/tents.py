"""Lays out name tents, which fold to stand with a character's name facing the table and their numbers the player."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from publisher.document.sheet import Tent
from publisher.errors import Fault, quote
from publisher.layout import shapes
from publisher.layout.errors import errors_at
from publisher.layout.frame import BLACK, PARAGRAPH, Frame, Placed, Tag, aligned, stack, tagged, upside_down
from publisher.layout.paper import MM, Paper
from publisher.layout.paragraph import Typesetter
from publisher.layout.sheet.density import densities
from publisher.layout.sheet.stat_boxes import StatBoxSetter
from publisher.layout.styles import MIN_TYPE_SIZE
from publisher.richtext.inline import plain

_HEADING = Tag("heading1")
_MARGIN = 10.5 * MM
_MIN_TENT_HEIGHT = 260.0  # of both faces, if it is to share its page
_TALL_FACE = 150.0  # a taller face has larger type


class _TentFaces(NamedTuple):
    to_table: Frame
    to_player: Frame


def tent_pages(
    typesetter: Typesetter, paper: Paper, tents: Sequence[Tent], fold_word: str, cut_word: str
) -> Iterator[Frame]:
    """Yields pages of tents, with labelled lines to fold and to cut along."""
    width = paper.width - 2 * _MARGIN
    per_page, all_faces = _fit_tents(typesetter, paper, tents, width)
    face_height = paper.height / per_page / 2
    room = _text_height(face_height)

    def guide(y: float, word: str, dash: tuple[float, ...]) -> Placed:
        style = typesetter.styles.text("over_name", MIN_TYPE_SIZE, 1.25).with_font(capitals="none")
        label = typesetter.line(word, style)
        line = shapes.rule(label.width + 4, label.height / 2, width - label.width - 4, 0.5, dash=dash)
        return Placed(_MARGIN, y - label.height / 2, Frame(width, label.height, [Placed(0, 0, label)], [line]))

    for start in range(0, len(tents), per_page):
        children = []
        for index, (to_table, to_player) in enumerate(all_faces[start : start + per_page]):
            top = 2 * face_height * index
            children.append(Placed(_MARGIN, top + _MARGIN, upside_down(aligned(to_table, width, room))))
            children.append(guide(top + face_height, fold_word, dash=(3, 3)))
            children.append(Placed(_MARGIN, top + 2 * face_height - _MARGIN - room, aligned(to_player, width, room)))
            children += [guide(top + 2 * face_height, cut_word, dash=())] if index < per_page - 1 else []
        yield Frame(paper.width, paper.height, children)


def _text_height(face_height: float) -> float:
    return face_height - _MARGIN - 6


def _fit_tents(
    typesetter: Typesetter, paper: Paper, tents: Sequence[Tent], width: float
) -> tuple[int, list[_TentFaces]]:
    """Returns how many tents share a page, and their faces: on the fewest pages, and then as tall as they can be."""
    max_per_page = max(int(paper.height // _MIN_TENT_HEIGHT), 1)
    for per_page in sorted(range(1, max_per_page + 1), key=lambda count: (ceil(max(len(tents), 2) / count), count)):
        room, all_faces = _text_height(paper.height / per_page / 2), []
        is_tall = room > _TALL_FACE
        stat_boxes = StatBoxSetter(typesetter, densities(9.5, paper.is_small or not is_tall)[0], is_fillable=False)
        for tent in tents:
            with errors_at(tent):
                faces = _set_faces(typesetter, stat_boxes, tent, width, is_tall)
            if max(face.height for face in faces) > room:
                break
            all_faces.append(faces)
        else:
            return per_page, all_faces
        if per_page == 1:
            break
    message = f"The name tent of {quote(plain(tent.name))} overflows."
    raise Fault(message, "Give `tent` fewer cards in packet.yaml.").at(tent.place)


def _set_faces(
    typesetter: Typesetter, stat_boxes: StatBoxSetter, tent: Tent, width: float, is_tall: bool
) -> _TentFaces:
    styles = typesetter.styles
    large_size, small_size, gap = (76, 18, 7) if is_tall else (60, 14, 4)

    def name(size: float, min_size: float) -> Frame:
        if not tent.name:
            return Frame(width, size * 1.08, shapes=[shapes.rule(width * 0.15, size, width * 0.7, 0.5, BLACK)])
        room = width - size / 4  # large letters lean out of their line
        words = typesetter.shrink_to_fit(tent.name, styles.text("title", size, 1.08), room, "centre", min_size)
        return aligned(words, width, words.height)

    under = typesetter.shrink_to_fit(tent.under, styles.text("subtitle", 17, 21 / 17), width, "centre", 11)
    numbers = stat_boxes.rows(tent.cards, width) if tent.cards else []
    foot = tagged(typesetter.paragraph(tent.foot, styles.text("foot", MIN_TYPE_SIZE + 0.5), width, "centre"), PARAGRAPH)
    heading = tagged(name(large_size, 26), _HEADING if tent.name else None)
    to_table = stack([heading, tagged(under, PARAGRAPH if tent.under else None)], 4)
    to_player = [name(small_size, 11), *numbers] if numbers else [name(2 * small_size, 11), under]
    return _TentFaces(to_table, stack([*to_player, foot], gap))
