"""Every size that the specialist is bounded by. Passing one is an error, or a gap that the answer names."""

FILE_BYTES = 128 * 2**20
"""Of one file, unzipped."""
JSON_VALUES = 16_000_000
SPANS = 500_000
LOG_LINES = 1_000_000
SAMPLES = 5_000_000
"""Spans, lines and metric samples are counted over all the files of a question, or over the directory."""
FILES = 100
DIRECTORY_FILES = 5000
DAMAGED_STRETCHES = 1000
QUICK_BYTES = 512 * 1024
"""Files that add up to no more are read in a thread, since starting a process would take longer."""

ATTRIBUTES = 64
ATTRIBUTE_LENGTH = 300
NAME_LENGTH = 1000
LOG_LINE_LENGTH = 8000
ALERT_LENGTH = 20_000
FILTERS = 20

LIVE_SERVICES = 50
LIVE_METRICS = 24
PARALLEL_CALLS = 8
