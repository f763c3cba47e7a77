"""How much is read. docs/files.md states these figures."""

MEGABYTE = 1_000_000

FILE_BYTES = 100 * MEGABYTE  # a thesis full of photographs
TEXT_CHARACTERS = 5_000_000  # about 800,000 words
PDF_PAGES = 3_000
SECONDS_PER_FILE = 60.0
PICTURES = 200  # scanned pages of one file that are recognised
SECONDS_PER_PICTURE = 60.0

INNER_ZIP_BYTES = 500 * MEGABYTE  # a zip within a zip is held in memory
ZIP_DEPTH = 4
FOLDER_DEPTH = 50  # of a name in a zip; folders further out are dropped from the name
ZIP_MEMBERS = 100_000
# A zip, with all the zips in it, may unpack to this many times its size, or to the floor.
ZIP_EXPANSION = 100
ZIP_EXPANSION_FLOOR = 50 * MEGABYTE
