"""Limits on what users may ask for, shared by the library and the command line."""

MAX_COORDINATE_M = 1_000_000
MIN_MAP_PX = 64
MAX_MAP_PX = 8192
MAX_MAP_RADIUS_M = 20_000
MIN_MAP_RADIUS_M = 32
MAX_MAP_CENTRE_M = 12_000

EXPLORED, ZONES = "explored", "zones"  # The fogs that are no radius.
MAP_LAYERS = ("variants", "biomes", "height", "stars", "vegetation")
MAX_VEGETATION_RADIUS_M = 1000

MAX_DAYS = 10_000
DEFAULT_KILL_AFTER_S = 60.0
DEFAULT_SAMPLES = 1_000_000
MAX_SAMPLES = 100_000_000
MAX_PLACES = 100
MAX_FOUND = 100_000
MAX_LISTED_OF_SAVE = 15  # Rows of each kind, unless all are asked for.
MAX_SWIM_M = 100
MAX_SHIP_DEPTH_M = 30
MAX_WEIGHT = 100
MAX_STOPS = 20
MAX_REORDERED_STOPS = 10
MAX_DAY = 1_000_000  # On the world's clock.
MAX_FORECAST_HOURS = 1000

DEFAULT_PORT = 8470

RANKING_S = 30.0  # How long a search with preferences runs, if it is not told.
LONGEST_RANKING_S = 120.0  # How long it goes on if it has too few hits by then.
MAX_HITS = 100_000
MAX_WEB_HITS = 1000
MAX_SURVEY_SEEDS = 20_000
MAX_LISTED_SEEDS = 100_000
MAX_COMPARED_SEEDS = 12

MAX_GIVEN_PINS = 20_000
MAX_PIN_NAME = 200
MAX_PIN_FILE_BYTES = 8_000_000
MAX_SHARED = 20_000  # Things of one name in a shared file.
MAX_SHARED_NAMES = 30

MAX_WORLD_KEYS = 100  # Of those that are given for a new world.

EXPORT_FORMATS = ("geojson", "csv", "npz", "png")

MAX_BLUEPRINT_BYTES = 64_000_000
MAX_PIECES = 100_000
MAX_PIECE_DISTANCE_M = 100_000
MAX_PIECE_SCALE = 100
MAX_HEAP = 200  # Pieces with their origin in one cubic metre.
MAX_CONTACTS = 6_000_000
MAX_GROUND_HINTS = 5000
MAX_GRID_CELLS = 1_000_000
MAX_SITE_M = 1000
MAX_BASE_RADIUS_M = 500
MAX_ADDED_PIECES = 300  # By one repair.
MAX_REPAIR_ROUNDS = 10  # Of looking for supports, with one aim on one ground.
DEFAULT_MARGIN_PCT = 10.0  # Above a piece's need.
MAX_MARGIN_PCT = 300
DEFAULT_FIRE_RUNS = 1000
MAX_FIRE_RUNS = 100_000
DEFAULT_FIRE_MINUTES = 10.0
MAX_FIRE_MINUTES = 1440

MAX_SAVE_BYTES = 1_000_000_000  # A `.db` file, or all the files of objects in a folder.
MAX_SAVE_OBJECTS = 20_000_000
MAX_SAVE_LIST = 250_000  # Zones, locations, progress keys or files. A world has 87,000 zones.
MAX_INFLATED_BYTES = 16_000_000  # Of any one packed part of a save.
MAX_MAP_TABLES = 500
MAX_TABLE_PINS = 500_000  # On all tables together, or on one character's map.
MAX_STACKS = 5_000_000  # Of items, in all containers together.
MAX_EDITED_ZONES = 50_000
MAX_CHARACTER_BYTES = 256_000_000
MAX_UPLOAD_BYTES = 500_000_000  # All the files of a world that is dropped on the page.
MAX_UPLOAD_FILES = 10_000
MAX_DROPPED_CHARACTERS = 50
MAX_ARCHIVE_BYTES = 4_000_000_000  # All that a backup holds, once unpacked.
MAX_ARCHIVE_FILES = 50_000
