"""Overlapping windows of a long text."""

from typing import NamedTuple

from ..cypher.textgraph import TextGraph


class Window(NamedTuple):
    """`start` and `end` number its first and last word, from 1."""

    start: int
    end: int
    graph: TextGraph


def windows(graph: TextGraph, size: int) -> list[Window]:
    """Each overlaps the next by half, and the last ends with the text. A shorter text is one window."""
    positions = graph.word_positions()
    if len(positions) <= size:
        return [Window(1, len(positions), graph)]
    firsts = [*range(0, len(positions) - size, max(1, size // 2)), len(positions) - size]
    return [
        Window(first + 1, first + size, graph.part(positions[first], positions[first + size - 1] + 1))
        for first in firsts
    ]
