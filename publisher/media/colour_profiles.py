"""Converts a picture's pixels to sRGB, by its colour profile or its gamma."""

import io
from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image


def to_srgb(image: "Image", metadata: Mapping[str | tuple[int, int], object]) -> "Image":
    """Returns an opaque image in sRGB or grey, given the `info` that Pillow read from its file.

    Like a browser, it ignores a profile that is broken or is for another kind of picture.
    """
    profile, gamma = metadata.get("icc_profile"), metadata.get("gamma")
    if isinstance(profile, bytes) and (converted := _convert_by_profile(image, profile)):
        return converted
    # A gamma near 1 / 2.2 is meant as sRGB.
    if isinstance(gamma, float) and gamma and "srgb" not in metadata and abs(gamma * 2.2 - 1) > 0.05:
        linear = [(level / 255) ** (1 / gamma) for level in range(256)]
        levels = [12.92 * light if light < 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055 for light in linear]
        return image.point([round(255 * level) for level in levels] * len(image.getbands()))
    return image.convert("RGB") if image.mode == "CMYK" else image


def _convert_by_profile(image: "Image", profile: bytes) -> "Image | None":
    from PIL import Image, ImageCms

    is_grey = image.mode == "L"
    # Grey has so few levels that each can be worked out exactly. The fast way is coarse in the shadows.
    source = Image.frombytes("L", (256, 1), bytes(range(256))) if is_grey else image
    if is_grey and profile[16:20] == b"RGB ":  # the profile is from before the picture was made grey
        source = source.convert("RGB")
    flags = ImageCms.Flags.NOOPTIMIZE if is_grey else ImageCms.Flags.NONE
    try:
        srgb = ImageCms.createProfile("sRGB")
        converted = ImageCms.profileToProfile(source, io.BytesIO(profile), srgb, outputMode="RGB", flags=flags)
    except ImageCms.PyCMSError:
        return None
    assert converted
    return image.point(list(converted.getchannel("G").tobytes())) if is_grey else converted
