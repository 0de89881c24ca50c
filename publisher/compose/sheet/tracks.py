"""Composes a sheet's tracks and clocks, and checks that their numbers can be drawn."""

from publisher import limits
from publisher.compose.evaluator import BlankEvaluator, Evaluator
from publisher.compose.sheet.context import SheetContext
from publisher.document.sheet import Track, Tracks
from publisher.errors import Problem, quote
from publisher.game import model
from publisher.richtext.inline import bold, join

_DEFAULT_BOXES = 6


def compose_tracks_panel(panel: model.TracksPanel, evaluator: Evaluator, context: SheetContext) -> Tracks | None:
    tracks = []
    for definition, track_evaluator in evaluator.visible_parts(panel.tracks):
        tracks.append(_track(definition, track_evaluator))
        if context.recorder:
            context.recorder.record_track(definition, tracks[-1], track_evaluator)
    return Tracks(panel.place, tuple(tracks)) if tracks else None


def _track(track: model.Track, evaluator: Evaluator) -> Track:
    """Returns a track. If its size or its ticks cannot be drawn, its note gives them in figures."""
    marks, ticked, note = evaluator.texts(track.marks), evaluator.number(track.ticked), evaluator.text(track.note)
    default_size = _DEFAULT_BOXES if track.blank_boxes is None else track.blank_boxes
    size = evaluator.size(track.boxes, default_size) if track.boxes else len(marks) or default_size
    least, most = (1, limits.CLOCK_SEGMENTS) if track.shape == "clock" else (0, limits.TICK_BOXES)
    if isinstance(evaluator, BlankEvaluator):
        _warn_of_unknown_size(track, evaluator)
    if not evaluator.is_edited:
        _check_numbers(track, evaluator, size=size, ticked=ticked, most=most, marks=len(marks))
    drawn_boxes = size if isinstance(size, int) and 0 <= size <= most else 0
    drawn_ticks = min(max(int(ticked), 0), drawn_boxes)
    undrawn = track.ticked if drawn_ticks != ticked else None
    if drawn_boxes != size or drawn_boxes < least:
        undrawn = track.boxes or track.marks or undrawn
    if undrawn:
        note = join(bold(evaluator.numbers_with_warning(undrawn, ticked, size)), ". " if note else "", note)
    return Track(
        track.place,
        label=evaluator.text(track.label),
        boxes=drawn_boxes,
        ticked=drawn_ticks,
        shape=track.shape,
        marks=marks[:drawn_boxes],
        note=note,
    )


def _check_numbers(track: model.Track, evaluator: Evaluator, size: float, ticked: float, most: int, marks: int) -> None:
    """Refuses numbers that cannot be drawn. For a character whom no GM has edited, these are the author's mistakes."""
    if (formula := track.boxes or track.marks) and size > most:
        raise formula.refuse(f"This gives {size} steps, and the most is {most}.", "Print a number instead.")
    if track.ticked and ticked > max(size, 0):
        raise track.ticked.refuse(f"This ticks {ticked} of {size}{evaluator.for_whom}.", "Cap it with min().")
    if track.marks and marks > max(size, 0):
        raise track.marks.refuse(f"This gives {marks} marks for {size} steps.", "Leave `boxes` out.")


def _warn_of_unknown_size(track: model.Track, evaluator: BlankEvaluator) -> None:
    """Warns if a blank sheet must guess a track's size. A spare copy on a character's sheet may have any size."""
    size = track.boxes
    if size is None or track.blank_boxes is not None or evaluator.character:
        return
    if not (evaluator.scope.knows(size.names) or evaluator.size_for_everyone(size)):
        message = f"{quote(size.text)} depends on a character, so on a blank sheet this has {_DEFAULT_BOXES} steps."
        cure = "Say how many it should have, with `blank_boxes`."
        evaluator.cache.warnings[track] = Problem(size.place, message, cure)
