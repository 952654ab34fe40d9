"""A plain message, in place of a traceback, for a lesson whose extra packages are missing."""

from importlib.util import find_spec

from w2v_core.training.running import IN_BROWSER


class NotInstalled(ImportError):
    def _render_traceback_(self) -> list[str]:  # IPython shows this instead
        return [str(self)]


def needs(*packages: str) -> None:
    if missing := [name for name in packages if not find_spec(name)]:
        cure = (
            "That cannot run in a browser: use Colab, or install the course."
            if IN_BROWSER
            else f"Run %pip install {' '.join(missing)} in a new cell, and restart the kernel."
        )
        raise NotInstalled(
            f"This lesson needs {' and '.join(missing)}. {cure} "
            "File → Reload Notebook from Disk brings back the stored results."
        )
