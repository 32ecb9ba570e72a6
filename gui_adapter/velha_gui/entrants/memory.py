"""Telling a program's runtime about its memory cap."""

_JVM_MB = 64
"""What a Java virtual machine needs beside its heap, apart from a share that grows with it."""


def heap_settings(cap: int) -> dict[str, str]:
    """Environment variables for a cap in megabytes, where 0 is none.

    Java sizes its heap from the machine's memory, and would pass the cap with garbage alone.
    A program's own `-Xmx` overrides this.
    """
    heap = max(cap * 85 // 100 - _JVM_MB, cap // 4, 8)
    return {"JAVA_TOOL_OPTIONS": f"-Xmx{heap}m"} if cap else {}
