"""Where a Markdown file's headings stand in the book: under its title, and that under its folders."""

from msgspec import structs

from publisher.compose.book.link_targets import LinkTarget, Targets
from publisher.compose.book.outline import Heading, Run
from publisher.document import prose
from publisher.errors import Place
from publisher.game import model
from publisher.game.manuscript.front_matter import LINK_KEYS
from publisher.game.manuscript.markdown_files import MarkdownFile, title_from
from publisher.ids import anchor_for
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

_LEVELS = 10  # that each folder has room for


def folders_of(chapter: model.Chapter) -> tuple[str, ...]:
    """That it stands in, within the book."""
    if isinstance(chapter.text, MarkdownFile):
        return chapter.text.folders
    place = chapter.title.place or chapter.place
    return place.file.relative_to(place.folder).parts[1:-1]


class Shelving:
    """`titles` are the book's own title and subtitle, which the first file need not print again."""

    def __init__(
        self, targets: Targets, conventions: Conventions, trails: list[tuple[str, ...]], titles: set[str]
    ) -> None:
        self.targets, self.conventions, self.is_alone = targets, conventions, len(trails) == 1
        self.titles = {anchor_for(title) for title in titles if title}
        self.shared = 0  # folders that hold the whole book, and so divide nothing
        while trails and all(trail[self.shared :][:1] == trails[0][self.shared :][:1] != () for trail in trails):
            self.shared += 1
        self._open: tuple[str, ...] = ()
        self._is_first = True

    def entering(self, folders: tuple[str, ...], place: Place, has_own_title: bool = False) -> tuple[Run, int]:
        """A heading for each folder that is new, and the level of a title that stands in the last."""
        folders, run = folders[self.shared :], Run()
        for depth, name in enumerate(folders):
            if folders[: depth + 1] != self._open[: depth + 1] and not (has_own_title and depth == len(folders) - 1):
                run.append(Heading(_LEVELS * depth + 1, self._titled(title_from(name), place), "folder"))
        self._open, self._is_first = folders, False
        return run, _LEVELS * len(folders) + 1

    def _titled(self, title: str, place: Place) -> prose.Section:
        title = self.conventions.typeset(title)
        anchor = self.targets.new_anchor(title)
        self.targets.add(title, LinkTarget(anchor, title), place.file)
        return prose.Section(place, "minor", title, (), anchor)

    def _is_a_title_page(self, headings: list[Heading]) -> bool:
        """The first heading is the book's title, and nothing stands under it."""
        is_alone = len(headings) > 1 and headings[1].level <= headings[0].level
        return is_alone and anchor_for(plain(headings[0].section.title)) in self.titles

    def shelved(self, file: MarkdownFile, run: Run, has_title: bool, retitled: Inline, own_id: str) -> Run:
        """A file is titled by a heading that stands over all its others, or else by its front matter or its name."""
        place, is_first = file.place.on_line(1), self._is_first
        speaks_for_a_folder = file.is_index and len(file.folders) > self.shared
        above, level = self.entering(file.folders, place, speaks_for_a_folder)
        headings = [one for one in run if isinstance(one, Heading)]
        title: prose.Section | None = None
        if has_title or (is_first and self._is_a_title_page(headings)):
            title, run = headings[0].section, [one for one in run if one is not headings[0]]
            if has_title and headings[1:] and headings[1].level > 1:  # any as high as the title go under it
                run = [
                    one._replace(level=min(headings[1].level, 2))
                    if isinstance(one, Heading) and one.level == 1
                    else one
                    for one in run
                ]
            headings = [one for one in run if isinstance(one, Heading)]
        is_the_book = is_first and (self.is_alone or (file.is_index and not speaks_for_a_folder))
        if is_first and anchor_for(plain(title.title) if title else file.name) in self.titles:
            title = prose.Section(place, "minor", "", (), title.anchor if title else self.targets.new_anchor(file.name))
        elif not title and (speaks_for_a_folder or not (is_the_book or _opens_with_a_title(run))):
            title = self._titled(file.name, place)
        if title and title.title:
            fit = file.value_of("fit") or ""
            title = structs.replace(
                title,
                title=retitled or title.title,
                fit=fit if fit in ("page", "spread") else title.fit,
                short_title=file.value_of("short_title") or title.short_title,
            )
        first = title or (
            headings[0].section if headings else prose.Section(place, "minor", "", (), self.targets.new_anchor(own_id))
        )
        target = LinkTarget(first.anchor, first.title or file.name)
        names = file.values_of(*LINK_KEYS)
        self.targets.add_file(place, names, target)
        if file.value_of("id"):
            self.targets.add(own_id, target, place.file, is_id=True)
        if title and title.title and speaks_for_a_folder:
            above.append(Heading(level - _LEVELS, title, "folder"))
        elif title and title.title:
            above.append(Heading(level, title, "file"))
            level += 1
        elif title or not headings:
            above.append(first)
        shift = level - min((one.level for one in headings), default=0)
        origin = "heading" if title else "file"
        return [
            *above,
            *(one._replace(level=one.level + shift, origin=origin) if isinstance(one, Heading) else one for one in run),
        ]


def _opens_with_a_title(run: Run) -> bool:
    first = next((one for one in run if isinstance(one, Heading | prose.Paragraph)), None)
    return isinstance(first, Heading) and first.level == 1
