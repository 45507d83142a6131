"""How large input may be. Each limit sits far above real play."""

from typing import Annotated

from msgspec import Meta

MAX_FILE_BYTES = 16 * 2**20
# TOML is read in Python, many times slower than JSON.
MAX_TOML_BYTES = 2**20
MAX_SHEET_BYTES = 2 * 2**20
#: A workbook's text once it is unzipped, without its pictures.
MAX_WORKBOOK_BYTES = 16 * 2**20
MAX_WORKBOOK_CELLS = 1_000_000
MAX_ROWS = 2_000
MAX_CELL_LENGTH = 2_000
#: Of all the rows of one sheet together.
MAX_COPIES = 10_000
MAX_CODE_LENGTH = 2**20
MAX_INFLATED_BYTES = 8 * 2**20
MAX_NESTING = 32
#: Numbers, texts, lists and objects in one JSON file or code.
MAX_VALUES = 2_000_000
MAX_ENTITIES = 100_000
MAX_COMMAND_LENGTH = 500
MAX_COMMANDS_IN_ROUND = 50_000
MAX_SEED = 2**63 - 1

# What people write is held tighter than what is stored, so play that starts at a limit still saves.
MAX_LIST_LENGTH = MAX_ENTITIES // 2
Amount = Annotated[int, Meta(ge=0, le=10**9)]
StartCoordinate = Annotated[int, Meta(ge=-(10**15), le=10**15)]
StartSquare = tuple[StartCoordinate, StartCoordinate]

Count = Annotated[int, Meta(ge=0, le=10**18)]
Coordinate = Annotated[int, Meta(ge=-(10**18), le=10**18)]
Square = tuple[Coordinate, Coordinate]
Seed = Annotated[int, Meta(ge=-MAX_SEED, le=MAX_SEED)]
