"""Refuses a document whose pictures together have too many pixels, whatever its format."""

from publisher import limits
from publisher.errors import Fault


class PixelCounter:
    def __init__(self) -> None:
        self._total = 0.0

    def add(self, pixels: float) -> None:
        self._total += pixels
        if self._total > limits.ALL_PICTURE_PIXELS:
            message = f"The pictures come to more than {limits.ALL_PICTURE_PIXELS // 10**6} megapixels."
            raise Fault(message, "Scale some down.")
