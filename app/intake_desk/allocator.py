"""Giving large blocks of memory back to the system."""

import ctypes
import platform

M_MMAP_THRESHOLD = -3
LARGE_BYTES = 2**20


def release_large_blocks() -> None:
    """Left to itself, glibc keeps freed blocks of up to 32 MB, so a few large files swell a process for good."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
