"""Refuses a document whose pictures together have too many pixels, whatever its format."""

from publisher import limits
from publisher.errors import Fault


def check_pixel_total(total: float) -> None:
    if total > limits.ALL_PICTURE_PIXELS:
        raise Fault(
            f"The pictures come to more than {limits.ALL_PICTURE_PIXELS // 10**6} megapixels.", "Scale some down."
        )
