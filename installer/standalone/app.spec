# PyInstaller's recipe. Run it with installer/build_app.py.
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent.parent))

from installer import ROOT
from installer.standalone import HERE, NAME, TITLE, contents, licences, macos, unused

ICON = None if sys.platform == "linux" else str(ROOT / "resources" / "icon.png")

analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    binaries=contents.fallback_libraries(),
    datas=contents.data(),
    hiddenimports=contents.HIDDEN_MODULES,
    excludes=unused.MODULES,
    hooksconfig={"matplotlib": {"backends": ["agg", "svg", "pdf"]}},
    module_collection_mode=dict.fromkeys(contents.kernel_modules(), "py"),
)
files = contents.pruned(analysis.binaries + analysis.datas)

notices = Path(workpath, "licences")
licences.gather([source for _, source, _ in files + analysis.pure + analysis.scripts], notices)

modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON
    )


# A Windows program has a console or has none, so there the window gets a program of its own.
programs = [program(NAME, console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program(TITLE, console=False))

folder = COLLECT(*programs, files, Tree(str(notices), "licences"), name=NAME)

if sys.platform == "darwin":
    BUNDLE(folder, name=f"{TITLE}.app", icon=ICON, bundle_identifier=macos.ID, info_plist=macos.INFO)
