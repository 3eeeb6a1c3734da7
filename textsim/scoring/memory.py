"""Refusing a result that this process cannot hold, before the system kills the process for it."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..basics.errors import InputError

_PROCESS, _CGROUPS = Path("/proc/self"), Path("/sys/fs/cgroup")
_TOO_SMALL_TO_CHECK = 32 << 20


def check_memory(size: int, what: str, remedy: str) -> None:
    """`size` is in bytes."""
    if size > _TOO_SMALL_TO_CHECK and size > (available := available_memory()):
        raise InputError(
            f"{what} would take {size / 1e9:,.1f} GB of memory, but only {available / 1e9:,.1f} GB "
            f"is available. {remedy}"
        )


def available_memory() -> float:
    """Within the machine's memory, a container's limit and `ulimit`."""
    if not hasattr(os, "sysconf"):  # Windows, which refuses such memory itself
        return math.inf
    import resource

    page, mapped, resident, data = os.sysconf("SC_PAGE_SIZE"), 0, 0, 0
    with suppress(OSError):  # only Linux has it
        pages = (_PROCESS / "statm").read_text().split()
        mapped, resident, data = (int(pages[field]) * page for field in (0, 1, 5))
    left = [limit - resident for limit in (os.sysconf("SC_PHYS_PAGES") * page, *_cgroup_limits())]
    for kind, used in ((resource.RLIMIT_AS, mapped), (resource.RLIMIT_DATA, data)):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            left.append(limit - used)
    return max(0, min(left))


def _cgroup_limits() -> Iterator[int]:
    """Those of this process's control group and of the groups above it, in both versions."""
    with suppress(OSError):
        for line in (_PROCESS / "cgroup").read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            group = Path(name.lstrip("/"))
            file = "memory.limit_in_bytes" if controllers else "memory.max"
            for folder in (group, *group.parents):
                with suppress(OSError, ValueError):  # another controller, or "max" for no limit
                    yield int((_CGROUPS / controllers / folder / file).read_text())
