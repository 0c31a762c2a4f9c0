import gc
import os
import sys

# Set before anything heavy is imported, and inherited by the hundreds of processes that the tests start.
# Without bytecode each would compile every library again, and idle numeric threads spin on shared cores.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# As in a serving desk. At the default, the collector goes over the same new objects many times.
gc.set_threshold(50_000)
