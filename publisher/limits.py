"""The limits of size and nesting, past which a job is refused.

Each is above real use. `docs/limits.md` lists them for authors.
"""

FILE_BYTES = 10_000_000
GAME_FILES = 5_000
FOLDER_ENTRIES = 50_000  # of any kind, among which a book's files are looked for
GAME_BYTES = 20_000_000
VALUES = 1_000_000  # in all of a game's files or in one party, with aliases expanded
CHARACTERS_OF_TEXT = 8_000_000  # likewise
CELLS = 1_000_000  # rows times columns, in all tables
TABLE_PARTS = 20  # roll tables that are typed side by side as one
NESTING = 20
EXTENDS = 10
STEPS = 500
PROBLEMS = 100  # then a run stops looking for more

DICE = 100
DIE_SIDES = 10_000
DICE_NESTING = 8
DICE_MODIFIERS = 10  # such as `r1` and `kh3`, on one kind of dice
ODDS_WORK = 5_000_000  # for the exact odds of dice or of a comparison
ODDS_TOTALS = 20_000
FORMULA_LENGTH = 1_000
CASES = 100
NUMBER = 10**12
LIST_LENGTH = 100_000
TEXT_LENGTH = 1_000_000
CHARACTER_WORK = 2_000_000
BOOK_WORK = 20_000_000  # to load a game, and again to write its book
REROLLS = 2_000
DRAWS = 1_000  # dice, picks or points in one step

WORD_BYTES = 200_000_000  # with its pictures
WORD_PARTS = 10_000
WORD_XML_BYTES = 40_000_000  # unpacked
WORD_TAGS = 2_000_000
WORD_NESTING = 80  # of XML elements
EMBEDS = 2_000  # notes that one book prints in place
EMBED_NESTING = 5

PICTURE_BYTES = 20_000_000
PICTURE_PIXELS = 40_000_000
ALL_PICTURE_PIXELS = 400_000_000
VECTOR_SIDE = 1_000_000  # pixels
VECTOR_NESTING = 64
VECTOR_STEPS = 20_000_000  # to draw one picture, with each part counted as often as it is used
SVG_ELEMENTS = 200_000
SVG_SEGMENTS = 1_000_000
SVG_LETTERS = 20_000
SVG_STYLE_LENGTH = 500_000
SVG_ENTITIES = 200
PDF_OBJECTS = 50_000  # that one page draws with
PDF_TOKENS = 2_000_000  # a whole path is one
PDF_CODE_BYTES = 50_000_000  # of instructions, unpacked
PDF_BYTES = 200_000_000  # of images and fonts, unpacked
FONT_BYTES = 30_000_000
TICK_BOXES = 500
CLOCK_SEGMENTS = 24
FORM_FIELDS = 2_000  # on one page
FILLED_SHEETS = 200  # in a PDF that is brought back
FILLED_FIELDS = 60_000
FILLED_CHANGES = 5_000
FILLED_TEXT = 10_000  # letters in one field
FILLED_CHOICES = 2_000_000  # bytes that it carries, unpacked
BOOK_PAGES = 1_000
SHEET_PAGES = 20
COPIES = 1_000  # of one card
CARDS = 100_000
COUNT = 10_000
PARTY = 100  # members, in a game whose steps see the party
LEVEL = 100
