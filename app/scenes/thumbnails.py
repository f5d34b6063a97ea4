"""Where the small picture of each scene is kept. docs/thumbnails.py draws them."""

from pathlib import Path

from app import RESOURCES
from app.scenes.scene import Scene

FOLDER = RESOURCES / "thumbnails"
WIDTH = 400
HEIGHT = 250


def thumbnail_path(scene: Scene) -> Path:
    return FOLDER / f"{scene.name}.png"
