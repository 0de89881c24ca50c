"""Lists the file name suffixes of each kind of file that a game's folder can hold."""

from pathlib import Path

YAML_SUFFIXES = (".yaml", ".yml")
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd")
WORD_SUFFIX = ".docx"
MANUSCRIPT_SUFFIXES = (*MARKDOWN_SUFFIXES, WORD_SUFFIX)
OTHER_WORD_PROCESSOR_SUFFIXES = (".doc", ".odt", ".rtf", ".pages", ".gdoc")
SPREADSHEET_SUFFIXES = (".csv", ".tsv")
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
RASTER_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
PICTURE_SUFFIXES = (*RASTER_SUFFIXES, ".svg", ".pdf")


def is_yaml(file: Path) -> bool:
    return file.suffix.lower() in YAML_SUFFIXES


def is_word(file: Path) -> bool:
    return file.suffix.lower() == WORD_SUFFIX
