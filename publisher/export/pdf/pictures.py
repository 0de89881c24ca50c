"""Embeds pictures, upright and at no more pixels than a printer can use."""

from publisher import limits
from publisher.content.assets import Picture
from publisher.content.pictures import decode
from publisher.errors import Fault
from publisher.export.pdf.objects import Objects


class PictureWriter:
    def __init__(self, objects: Objects) -> None:
        self.objects, self.pixels = objects, 0

    def write(self, picture: Picture) -> int:
        self.pixels += picture.width * picture.height
        try:
            if self.pixels > limits.ALL_PICTURE_PIXELS:
                message = f"The pictures come to more than {limits.ALL_PICTURE_PIXELS // 10**6} megapixels."
                raise Fault(message, "Scale some down.")
            pixels = decode(picture.path)
        except Fault as fault:
            raise fault.at(picture.place) from None
        image = f"/Subtype/Image/Width {pixels.width}/Height {pixels.height}/BitsPerComponent 8/ColorSpace"
        entries = f"{image}/{'DeviceGray' if pixels.is_grey else 'DeviceRGB'}"
        if pixels.alpha:
            entries += f"/SMask {self.objects.add_stream(pixels.alpha, f'{image}/DeviceGray')} 0 R"
        if pixels.is_jpeg:
            return self.objects.add_stream(pixels.data, f"{entries}/Filter/DCTDecode", compress=False)
        return self.objects.add_stream(pixels.data, entries)
