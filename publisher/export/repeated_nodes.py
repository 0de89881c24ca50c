"""Counts how often each part of a vector drawing is used, so that exporters can store a repeated part once."""

from collections import Counter

from publisher.media.drawing import DrawingNode, Group, Pattern, Shape


def count_uses(root: DrawingNode) -> Counter[DrawingNode]:
    """Returns how often each node is used. What is inside a repeated node is counted only the first time."""
    uses: Counter[DrawingNode] = Counter()
    stack = [root]
    while stack:
        node = stack.pop()
        uses[node] += 1
        if uses[node] > 1:
            continue
        if isinstance(node, Group):
            stack += node.children
            if node.mask:
                stack.append(node.mask.content)
        elif isinstance(node, Shape):
            stack += [
                painting.paint.content
                for painting in (node.fill, node.stroke)
                if painting and isinstance(painting.paint, Pattern)
            ]
    return uses
