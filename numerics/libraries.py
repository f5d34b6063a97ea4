"""Loading SciPy's submodules and Numba, which takes longer than opening the window.

No module imports them as it is itself imported. It says `import scipy` and `scipy.special.expit`,
for SciPy loads a submodule when it is first named, and it takes `njit` from `numerics.kernels`.
"""

import threading

_LOADING = threading.Lock()


def load_libraries() -> None:
    """Call this before threads compute: two that import these at once may get half a module.

    These statements are also how PyInstaller finds the submodules.
    """
    with _LOADING:
        import scipy.special  # first, since the window's own thread may need it

        # isort: split
        import numba  # noqa: F401
        import scipy.linalg
        import scipy.optimize  # noqa: F401
