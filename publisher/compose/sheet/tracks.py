"""Fills in tracks and clocks."""

from publisher import limits
from publisher.compose.evaluator import BlankEvaluator, Evaluator
from publisher.document.sheet import Track, Tracks
from publisher.errors import Problem, quote
from publisher.game import model
from publisher.richtext.inline import bold, join

_USUAL_STEPS = 6


def tracks_of(panel: model.TracksPanel, fill: Evaluator) -> Tracks | None:
    tracks = tuple([_track(track, own) for track, own in fill.visible_parts(panel.tracks)])
    return Tracks(panel.place, tracks) if tracks else None


def _track(track: model.Track, fill: Evaluator) -> Track:
    marks, ticked, note = fill.texts(track.marks), fill.number(track.ticked), fill.text(track.note)
    usual = _USUAL_STEPS if track.blank_boxes is None else track.blank_boxes
    boxes = fill.size(track.boxes, usual) if track.boxes else len(marks) or usual
    least, most = (1, limits.CLOCK_SEGMENTS) if track.shape == "clock" else (0, limits.TICK_BOXES)
    if isinstance(fill, BlankEvaluator):
        _warn_of_a_guess(track, fill)
    if not fill.is_edited:
        _check(track, fill, boxes, ticked, most, len(marks))
    size = track.boxes or track.marks
    steps = boxes if isinstance(boxes, int) and 0 <= boxes <= most else 0
    filled = min(max(int(ticked), 0), steps)
    if formula := size if size and (steps != boxes or steps < least) else track.ticked if filled != ticked else None:
        figures = fill.numbers_with_warning(formula, ticked, boxes)
        note = join(bold(figures), ". " if note else "", note)
    return Track(track.place, fill.text(track.label), steps, filled, track.shape, marks[:steps], note)


def _check(track: model.Track, fill: Evaluator, boxes: float, ticked: float, most: int, marks: int) -> None:
    """In a character who is just as the rules made them, these are the author's mistakes."""
    if (formula := track.boxes or track.marks) and boxes > most:
        raise formula.refuse(f"This gives {boxes} steps, and the most is {most}.", "Print a number instead.")
    if track.ticked and ticked > max(boxes, 0):
        raise track.ticked.refuse(f"This ticks {ticked} of {boxes}{fill.for_whom}.", "Hold it down with min().")
    if track.marks and marks > max(boxes, 0):
        raise track.marks.refuse(f"This gives {marks} marks for {boxes} steps.", "Leave `boxes` out.")


def _warn_of_a_guess(track: model.Track, fill: BlankEvaluator) -> None:
    """An empty copy on a character's sheet stands for nothing in the rules."""
    size = track.boxes
    if (
        size
        and track.blank_boxes is None
        and not (fill.character or fill.scope.knows(size.names) or fill.size_for_everyone(size))
    ):
        message = f"{quote(size.text)} depends on a character, so on a blank sheet this has {_USUAL_STEPS} steps."
        fill.cache.warnings[track] = Problem(size.place, message, "Say how many it should have, with `blank_boxes`.")
