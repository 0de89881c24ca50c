"""Makes the one-line form of a stat block, which `[Goblin]{.stats}` prints in the room where the creature is met."""

from collections.abc import Iterable, Iterator

from publisher.compose.book.outline import sections_in
from publisher.document import prose
from publisher.richtext.inline import bold, join, join_with, on_one_line, replace, starts_in_bold
from publisher.richtext.tree import Citation, Container, Inline, Node, Styled


def stat_lines(blocks: Iterable[prose.Block]) -> dict[str, Inline]:
    """Returns the line for each box or heading that has stats, by its anchor."""
    return {
        entry.anchor: line
        for entry in sections_in(blocks)
        if entry.anchor and (line := replace(join_with("\xa0· ", _stats(entry)), _without_references))
    }


def _stats(entry: prose.Section | prose.Aside) -> Iterator[Inline]:
    """Yields the stats across the top of an entry, then its lines that start in bold, up to any further heading."""
    if isinstance(entry, prose.Aside):
        yield from (join(bold(stat.label), "\xa0", on_one_line(stat.value)) for stat in entry.stats if stat.value)
    for block in entry.blocks:
        lines = [line for item in block.items for line in item.blocks] if isinstance(block, prose.List) else [block]
        for line in lines:
            if isinstance(line, prose.Paragraph) and starts_in_bold(line.text):
                yield on_one_line(line.text)
            elif isinstance(line, prose.Aside) and line.role == "statblock" and isinstance(entry, prose.Section):
                yield from _stats(line)
                return
            elif isinstance(line, prose.Section) and line.title:
                return


def _without_references(node: Node) -> Inline | None:
    """Reduces a link or an index term to its words and drops a note's number, since those belong to the entry."""
    if isinstance(node, Container) and not isinstance(node, Styled):
        return join(node.children)
    return "" if isinstance(node, Citation) else None
