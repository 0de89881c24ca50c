"""Brings a party file of an earlier format up to date as it is read. No other module knows those formats."""

from publisher.errors import Fault, quote
from publisher.game.yaml.nodes import MapNode, Scalar

FORMAT = 2  # of the party files that `--save` writes


def migrate_party(root: MapNode) -> MapNode:
    """Returns a party file's keys as the present format has them, or refuses a format that is unknown.

    Format 2 only added keys, such as `saved at level`, so a file of format 1 reads as one that was written by hand.
    """
    version = root.get("format")
    if isinstance(version, Scalar) and version not in map(str, range(1, FORMAT + 1)):
        message = f"This party is in format {quote(version)}, and this release reads formats 1 to {FORMAT}."
        raise Fault(message, "Install a newer release.").at(version.place)
    return root
