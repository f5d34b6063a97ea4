"""The app bundle's description, and a zip of the bundle."""

import subprocess
from pathlib import Path

from app import __version__
from installer.standalone import TITLE, release_name

ID = "app.perceptron-lab"
_DOCUMENT = f"{ID}.lab"
INFO = {
    "CFBundleShortVersionString": __version__,
    "CFBundleVersion": __version__,
    "LSApplicationCategoryType": "public.app-category.education",
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": f"Saved {TITLE}",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_DOCUMENT],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _DOCUMENT,
            "UTTypeDescription": f"Saved {TITLE}",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": ["plab"]},
        }
    ],
}


def check_tools() -> None:
    """ditto and codesign come with macOS."""


def package(work: Path, output: Path) -> list[Path]:
    path = output / f"{release_name('macos')}.zip"
    # Unlike zipfile, ditto keeps the symbolic links that the bundle's signature covers.
    subprocess.run(["ditto", "-c", "-k", "--keepParent", work / f"{TITLE}.app", path], check=True)
    return [path]
