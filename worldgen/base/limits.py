"""Limits on what users may ask for, shared by the library and the command line.

`tools/reference.py` lists each `MIN_` and `MAX_` constant in the manual, with its comment, under the heading above it.
"""

# Positions and maps
MAX_COORDINATE_M = 1_000_000  # A coordinate, either side of 0.
MIN_MAP_PX = 64  # The side of a map.
MAX_MAP_PX = 8192  # The side of a map.
MIN_MAP_RADIUS_M = 32  # The radius of a map or of fog.
MAX_MAP_RADIUS_M = 20_000  # The radius of a map or of fog.
MAX_VEGETATION_RADIUS_M = 1000  # The radius of a vegetation map.
MAX_MAP_CENTRE_M = 12_000  # A coordinate of a map's centre, either side of 0.
EXPLORED, ZONES = "explored", "zones"  # The fogs that are no radius.
MAP_LAYERS = ("variants", "biomes", "height", "stars", "vegetation")
EXPORT_FORMATS = ("geojson", "csv", "npz", "png")

# Spawns and stars
MAX_DAYS = 10_000  # Days of a simulated stay.
MAX_SAMPLES = 100_000_000  # Rolls in one check of stars.
DEFAULT_KILL_AFTER_S = 60.0
DEFAULT_SAMPLES = 1_000_000

# Finding and trips
MAX_FOUND = 100_000  # Things that `find` lists, and things of each name on a map.
MAX_PLACES = 100  # Places of a creature, or sites for a base.
MAX_WEIGHT = 100  # A weight of `sites`.
MAX_SWIM_M = 100  # A swim.
MAX_SHIP_DEPTH_M = 30  # The depth that a boat needs.
MAX_STOPS = 20  # Stops of a trip.
MAX_REORDERED_STOPS = 10  # Stops of a trip with `--any-order`.
MAX_DAY = 1_000_000  # The day on the world's clock.
MAX_FORECAST_HOURS = 1000  # Hours of a forecast.

# Seeds and searches
MAX_HITS = 100_000  # Hits of a search.
MAX_LISTED_SEEDS = 100_000  # Seeds in a list.
MAX_COMPARED_SEEDS = 12  # Seeds in a comparison.
MAX_SURVEY_SEEDS = 20_000  # Seeds in a survey.
RANKING_S = 30.0  # How long a search with preferences runs, if it is not told.
LONGEST_RANKING_S = 120.0  # How long it goes on if it has too few hits by then.

# Pins and shared files
MAX_GIVEN_PINS = 20_000  # Pins of your own.
MAX_PIN_NAME = 200  # Characters in the name of a pin.
MAX_PIN_FILE_BYTES = 8_000_000  # A file of pins.
MAX_SHARED_NAMES = 30  # Names that are added to a shared file.
MAX_SHARED = 20_000  # Things of one name in a shared file. Of more plants or ore, it has those nearest to the temple.

# Buildings
MAX_BLUEPRINT_BYTES = 64_000_000  # A blueprint file.
MAX_PIECES = 100_000  # Pieces.
MAX_PIECE_DISTANCE_M = 100_000  # From the blueprint's origin to a piece.
MAX_PIECE_SCALE = 100  # The scale of a piece.
MAX_HEAP = 200  # Pieces with their origin in one cubic metre.
MAX_CONTACTS = 6_000_000  # Contacts between pieces.
MAX_GROUND_HINTS = 5000  # Terrain rows.
MAX_GRID_CELLS = 1_000_000  # Cells of a ground grid.
MAX_SITE_M = 1000  # The width of a building on a site.
MAX_BASE_RADIUS_M = 500  # From `--base` along x or z. Pieces beyond are named as not checked, and `--check` fails.
MAX_ADDED_PIECES = 300  # Pieces that one repair adds.
MAX_REPAIR_ROUNDS = 10  # Rounds of looking for supports, with one aim on one ground.
MAX_MARGIN_PCT = 300  # The margin of a repair.
MAX_FIRE_RUNS = 100_000  # Runs of a fire.
MAX_FIRE_MINUTES = 1440  # Minutes of one run.
DEFAULT_MARGIN_PCT = 10.0  # Above a piece's need.
DEFAULT_FIRE_RUNS = 1000
DEFAULT_FIRE_MINUTES = 10.0

# Saves and backups
MAX_WORLD_KEYS = 100  # Keys that are given to `new`.
MAX_SAVE_BYTES = 1_000_000_000  # A `.db` file, or all the files of objects in a folder.
MAX_SAVE_OBJECTS = 20_000_000  # Objects in a save.
MAX_SAVE_LIST = 250_000  # Zones, locations, progress keys or chunks in a save. A world has 87,000 zones.
MAX_INFLATED_BYTES = 16_000_000  # One packed part of a save, once it is unpacked.
MAX_MAP_TABLES = 500  # Cartography tables.
MAX_TABLE_PINS = 500_000  # Pins on all tables together, or on one character's map.
MAX_STACKS = 5_000_000  # Stacks of items in all containers together.
MAX_EDITED_ZONES = 50_000  # Zones with edited ground.
MAX_LISTED_OF_SAVE = 15  # Rows of each kind that `save` prints without `--all`.
MAX_CHARACTER_BYTES = 256_000_000  # A character file.
MAX_ARCHIVE_BYTES = 4_000_000_000  # All that a backup holds, once it is unpacked.
MAX_ARCHIVE_FILES = 50_000  # Files in a backup.

# The web map
MAX_UPLOAD_BYTES = 500_000_000  # All the files of a dropped world.
MAX_UPLOAD_FILES = 10_000  # Files of a dropped world.
MAX_DROPPED_CHARACTERS = 50  # Dropped characters.
MAX_WEB_HITS = 1000  # Hits of a search.
DEFAULT_PORT = 8470
MAX_WEB_LAYERS = 12  # Layers that are added to the map.
