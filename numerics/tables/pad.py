"""From strokes of a pen to 8×8 pixels, in the way that the handwritten digits were prepared."""

import numpy as np

from numerics.arrays import Floats

BITMAP = 32
BLOCK = 4
THICKNESS = 6
WIDEST = 22

_FINE = 4  # the pen stands on a grid this much finer than the bitmap
_NEAR = np.argwhere(np.ones((THICKNESS + 2, THICKNESS + 2))) - THICKNESS // 2 - 1


def pixels_of(points: Floats, joined: Floats) -> Floats:
    """The inked cells, from 0 to 16, in each 4×4 block of a 32×32 bitmap; the top row comes first.

    `points` has the rows (x, y), and `joined` says which of them go on from the one before. The
    path is scaled before it is inked, so that a small digit is as bold as a large one.
    """
    bitmap = np.zeros((BITMAP, BITMAP))
    if len(points):
        pen = _along(_fitted(points), joined)[:, None]
        cells = np.rint(pen) + _NEAR
        inked = cells[np.sum((cells + 0.5 - pen) ** 2, axis=2) <= (THICKNESS / 2) ** 2]
        columns, rows = np.clip(inked, 0, BITMAP - 1).astype(int).T
        bitmap[rows, columns] = 1
    return bitmap.reshape(-1, BLOCK, BITMAP // BLOCK, BLOCK).sum(axis=(1, 3)).ravel()


def _fitted(points: Floats) -> Floats:
    """The path, centred and scaled to fill the bitmap's height, and at most WIDEST across."""
    width, height = size = np.maximum(np.ptp(points, axis=0), 1e-9)
    down = (BITMAP - THICKNESS) / max(height, width / 3)  # a flat stroke stays flat
    across = min(down, (WIDEST - THICKNESS) / width)
    return (points - points.min(axis=0) - size / 2) * [across, -down] + BITMAP / 2


def _along(ends: Floats, joined: Floats) -> Floats:
    """The places that the pen passes, each once."""
    steps = np.diff(ends, axis=0, prepend=ends[:1]) * joined[:, None]
    counts = 1 + np.ceil(2 * np.hypot(*steps.T)).astype(int)
    which = np.repeat(np.arange(len(ends)), counts)
    back = (np.cumsum(counts)[which] - 1 - np.arange(len(which))) / np.maximum(counts - 1, 1)[which]
    grid = np.rint(_FINE * (ends[which] - back[:, None] * steps[which])).astype(int)
    return np.column_stack(np.divmod(np.unique(grid @ [1000, 1]), 1000)) / _FINE
