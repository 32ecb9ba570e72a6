"""Telling a program's runtime about its memory cap."""

from collections.abc import Mapping

_JAVA_OPTIONS = "JAVA_TOOL_OPTIONS"
_JVM_MB = 64
"""What a Java virtual machine needs beside its heap, apart from a share that grows with it."""


def with_heap_size(environment: Mapping[str, str], cap: int) -> dict[str, str]:
    """The environment for a program with this cap in megabytes, where 0 is none.

    Java sizes its heap from the machine's memory, and would pass the cap with garbage alone.
    A program's own `-Xmx` overrides this.
    """
    heap = max(cap * 85 // 100 - _JVM_MB, cap // 4, 8)
    options = f"-Xmx{heap}m {environment.get(_JAVA_OPTIONS, '')}".strip()
    return {**environment, _JAVA_OPTIONS: options} if cap else {**environment}
