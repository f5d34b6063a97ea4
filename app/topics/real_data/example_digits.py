"""A drawing of each digit, as one stroke on the pad."""

import numpy as np

Path = list[tuple[float, float]]  # in the pad's unit square, with y upwards


def _arc(y: float, width: float, height: float, start: float, end: float) -> Path:
    """Part of an ellipse about (0.5, y), between two angles in degrees."""
    angles = np.radians(np.linspace(start, end, 16))
    across = np.round(0.5 + width * np.cos(angles), 3).tolist()
    up = np.round(y + height * np.sin(angles), 3).tolist()
    return list(zip(across, up, strict=True))


# By the name of the digit's class.
EXAMPLE_DIGITS: dict[str, Path] = {
    "0": _arc(0.5, 0.22, 0.36, 90, 450),
    "1": [(0.5, 0.86), (0.5, 0.14)],
    "2": [*_arc(0.68, 0.19, 0.18, 160, -30), (0.3, 0.14), (0.74, 0.14)],
    "3": [*_arc(0.68, 0.2, 0.18, 150, -90), *_arc(0.32, 0.22, 0.18, 90, -150)],
    "4": [(0.5, 0.86), (0.26, 0.38), (0.74, 0.38), (0.62, 0.38), (0.64, 0.62), (0.58, 0.14)],
    "5": [(0.72, 0.86), (0.32, 0.86), *_arc(0.36, 0.22, 0.22, 140, -140)],
    "6": [(0.56, 0.86), (0.37, 0.62), *_arc(0.32, 0.2, 0.18, 180, 540)],
    "7": [(0.28, 0.86), (0.72, 0.86), (0.42, 0.14)],
    "8": [*_arc(0.69, 0.17, 0.17, -90, 270), *_arc(0.33, 0.2, 0.19, 90, -270)],
    "9": [*_arc(0.68, 0.2, 0.18, 0, 360), (0.69, 0.3), (0.58, 0.15), (0.36, 0.14)],
}
