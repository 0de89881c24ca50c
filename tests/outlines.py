"""A manuscript or a game as its document tree, in a short notation that a test can state."""

import json

from publisher import load_game, load_manuscript
from publisher.compose.book.composer import BookComposer
from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.text.spans import spans_of
from tests.support import run, write_files


def composed(files, **about):
    """The book, and its warnings as (line, message)."""
    folder = write_files("work", {"rules.md": files} if isinstance(files, str) else files)
    game = load_game(folder) if (folder / "game.yaml").exists() else load_manuscript(folder, **about)
    book = (composer := BookComposer(game, game.chapters, ())).compose()
    warnings = (*game.warnings, *game.book_text.warnings, *composer.problems.warnings)
    return book, [(one.place.line, one.message) for one in dict.fromkeys(warnings)]


def in_yaml(text, game="", **more):
    body = "".join(f"  {line}\n" for line in text.split("\n"))
    return {"game.yaml": f"title: Trial\n{game}", "book/1.yaml": f"title: One\ntext: |\n{body}"} | more


def said(text):
    """`*strong*`, `_emphasised_`, `~struck~`, `^raised^`, `,lowered,` and `words<link>`."""
    words = ""
    for span in spans_of(text):
        own = span.text.replace("\xa0", " ")
        marks = {"*": span.is_strong, "_": span.is_emphasised, "~": span.is_struck, "^": span.shift > 0}
        for mark, holds in (marks | {",": span.shift < 0, "=": span.is_underlined}).items():
            own = f"{mark}{own}{mark}" if holds else own
        words += f"{own}<{span.link}>" if span.link else own
    return words


def lines(blocks):
    """One for each block, indented by how deep it stands."""
    found = []
    for block in blocks:
        match block:
            case prose.TitleBlock():
                continue
            case prose.Section() if not block.title:
                found += lines(block.blocks)
                continue
            case prose.Section() | prose.Aside():
                found.append(f"{block.role}: {said(block.title)} {getattr(block, 'die', '')}".strip())
            case prose.List():
                for item in block.items:
                    first, *rest = lines(item.blocks) or [""]
                    found += [f"{item.label or '-'} {first}", *(f"  {line}" for line in rest)]
            case Table():
                found.append(" ".join(filter(None, ["table", block.die, said(block.title)])))
                heads = [[column.head for column in block.columns]] * any(column.head for column in block.columns)
                top_row = [cell.text for row in block.head_rows[:1] for cell in row if cell.text]
                found += [said(text) for text in top_row if not any(said(text) in said(c.head) for c in block.columns)]
                found += [" | ".join(map(said, row)) for row in (*heads, *([c.text for c in r] for r in block.rows))]
            case prose.Contents():
                found += [f"{'>' * entry.level} {entry.title}" for entry in block.entries]
            case prose.Paragraph():
                found.append(said(block.text) + (f" ({block.align})" if block.align else ""))
            case prose.Break():
                found.append(f"({block.kind})")
            case Figure():
                found.append(f"figure {block.picture.path.name} {said(block.caption)}".strip())
            case prose.Note():
                found.append(f"note {block.number}")
            case prose.Term() | prose.Verbatim():
                found.append(f"{type(block).__name__.lower()}: {said(block.text)}")
        found += [f"  {line}" for line in lines(getattr(block, "blocks", ()))]
    return found


def outline(files, **about):
    return lines(composed(files, **about)[0].blocks)


def rolled(what, game, count=1, seed="1"):
    arguments = ("--game", game) if game else ()
    return json.loads(run("roll", what, *arguments, "--count", count, "--seed", seed, "--format", "json").stdout)[
        "results"
    ]


def marked_words(text):
    """Each letter of a block's text, with whether it is bold, whether it is italic, and where it leads."""
    spans = spans_of(text)
    return [(letter, span.is_strong, span.is_emphasised, span.link) for span in spans for letter in span.text]
