"""Set up all that is needed in .venv, then: open Orange on the lesson, or run one of the checks.

python3 scripts/dev.py orange | quick | test | lint | installers | windows

quick, test and windows pass what follows them on to pytest.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")

DEBIAN_FOR_QT = """fonts-dejavu-core libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0
    libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-render-util0 libxcb-shape0
    libxcb-xinerama0 libxkbcommon-x11-0 libxkbcommon0 python3-venv"""
DEBIAN_FOR_WINDOWS = """binutils-mingw-w64-x86-64 fonts-dejavu-core python3-venv wine wine64 xauth
    xvfb"""
DEBIAN_FOR_TESTS = """chromium fonts-noto-core fonts-wqy-microhei git npm webkit2gtk-driver xauth
    xvfb x11-xserver-utils"""
AXE = "axe-core@4"


def run(*command, **options):
    status = subprocess.call([str(word) for word in command], cwd=ROOT, **options)
    if status:
        sys.exit(status)


def install_debian_packages(names):
    """On Debian and its relatives, install those of the packages that are missing."""
    if not shutil.which("apt-get"):
        return
    fields = "${db:Status-Status} ${Package} ${Provides}\n"
    listed = subprocess.check_output(["dpkg-query", "--show", "--showformat", fields], text=True)
    installed = [line for line in listed.splitlines() if line.startswith("installed ")]
    present = set(" ".join(installed).replace(",", " ").split())
    missing = [name for name in names.split() if name not in present and not shutil.which(name)]
    if missing:
        apt = [
            *(["sudo"] if os.geteuid() else []),
            "env",
            "DEBIAN_FRONTEND=noninteractive",
            "apt-get",
        ]
        run(*apt, "update", "-qq")
        run(*apt, "install", "-y", "-qq", "--no-install-recommends", *missing)


def install(extras):
    """Make the virtual environment and install the project, unless that is done already."""
    done, wanted = ENVIRONMENT / f"installed-{extras}", (ROOT / "setup.py").read_bytes()
    if done.exists() and done.read_bytes() == wanted:
        return
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(ENVIRONMENT, with_pip=True)
    run(PROGRAMS / "python", "-m", "pip", "install", "--editable", f".[{extras}]")
    done.write_bytes(wanted)


def install_axe():
    """The pages' accessibility is checked with it. Without npm, that test is skipped."""
    npm = shutil.which("npm")
    if npm and not (ENVIRONMENT / "node_modules" / "axe-core").is_dir():
        run(npm, "install", "--prefix", ENVIRONMENT, "--no-save", "--ignore-scripts", AXE)


def main(task="", *options):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tasteogram needs Python 3.11 or later.")
    if task == "orange":
        install_debian_packages(DEBIAN_FOR_QT)
        install("qt")
        run(PROGRAMS / "tasteogram")
    elif task in ("quick", "test"):
        install_debian_packages(f"{DEBIAN_FOR_QT} {DEBIAN_FOR_TESTS}")
        install("qt,test")
        install_axe()
        if task == "quick":
            options = ("-m", "not slow", *options)
        run(PROGRAMS / "python", "-m", "pytest", "-n", "auto", "--dist", "loadfile", *options)
    elif task == "lint":
        install_debian_packages("python3-venv")
        install("qt,test")
        run(PROGRAMS / "ruff", "check", ".")
        run(PROGRAMS / "ruff", "format", "--check", ".")
        run(PROGRAMS / "mypy")
        run(PROGRAMS / "lint-imports")
    elif task == "installers":
        install_debian_packages("python3-venv")
        install("qt,test")
        run(PROGRAMS / "python", "-m", "scripts.check_installers")
    elif task == "windows":
        install_debian_packages(DEBIAN_FOR_WINDOWS)
        install("qt,test")
        run(PROGRAMS / "python", "-m", "pip", "install", "--quiet", "uv")
        run(PROGRAMS / "python", "-m", "scripts.wine", *options)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
