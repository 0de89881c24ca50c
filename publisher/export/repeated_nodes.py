"""Which parts of a drawing come more than once, and so are worth storing once."""

from collections import Counter

from publisher.media.drawing import DrawingNode, Group, Pattern, Shape


def uses_in(root: DrawingNode) -> Counter[DrawingNode]:
    """What is inside a part that comes again is counted only the first time."""
    uses: Counter[DrawingNode] = Counter()
    waiting = [root]
    while waiting:
        node = waiting.pop()
        uses[node] += 1
        if uses[node] > 1:
            continue
        if isinstance(node, Group):
            waiting += node.children
            if node.mask:
                waiting.append(node.mask.content)
        elif isinstance(node, Shape):
            waiting += [way.paint.content for way in (node.fill, node.stroke) if way and isinstance(way.paint, Pattern)]
    return uses
