"""Lists the file name suffixes of each kind of file that a game's folder can hold."""

from pathlib import Path

YAML_SUFFIXES = (".yaml", ".yml")
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd")
SPREADSHEET_SUFFIXES = (".csv", ".tsv")
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
RASTER_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
PICTURE_SUFFIXES = (*RASTER_SUFFIXES, ".svg", ".pdf")


def is_yaml(file: Path) -> bool:
    return file.suffix.lower() in YAML_SUFFIXES
