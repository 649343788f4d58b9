"""Memory that a long job has finished with, given back."""

import ctypes
import gc
import platform


def release_memory() -> None:
    """Python seldom looks for old cycles beside a loaded pipeline's many objects, and glibc keeps
    the freed pages that lie between live blocks."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
