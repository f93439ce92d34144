"""Packaging. Tool settings are in pyproject.toml."""

from pathlib import Path

from setuptools import find_namespace_packages, setup

PACKAGE = "orangecontrib.tasteogram"

setup(
    name="Orange3-Tasteogram",
    version="0.1.0",
    description="Teach and explore recommender systems in Orange.",
    long_description=Path(__file__).with_name("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    author="The Tasteogram contributors",
    license="GPL-3.0-or-later",
    keywords=["orange3 add-on", "recommender systems", "education"],
    classifiers=[
        "Development Status :: 4 - Beta",
        "Environment :: Plugins",
        "Intended Audience :: Education",
        "Programming Language :: Python :: 3",
        "Topic :: Education",
    ],
    python_requires=">=3.11",
    packages=[
        *find_namespace_packages(include=[f"{PACKAGE}*"], exclude=["*.__pycache__"]),
        f"{PACKAGE}.tutorials",
    ],
    package_dir={f"{PACKAGE}.tutorials": "tutorials"},
    package_data={"": ["*.*"]},
    install_requires=[
        "AnyQt",
        "chardet",
        "click",
        "Flask",
        "httpx",
        "networkx",
        "numpy",
        "openpyxl",
        "orange-widget-base",
        "Orange3>=3.39",
        "Orange3-Network>=1.9",
        "pandas",
        "Pillow",
        "platformdirs",
        "polib",
        "pyqtgraph",
        "reportlab",
        "scipy",
        "segno",
        "waitress",
    ],
    extras_require={
        "qt": ["PyQt6"],
        "test": [
            "Babel",
            "hypothesis",
            "import-linter",
            "Markdown",
            "mypy",
            "pdfplumber",
            "playwright",
            "pytest",
            "pytest-timeout",
            "pytest-xdist",
            "ruff",
        ],
        "benchmark": ["implicit", "scikit-surprise"],
    },
    entry_points={
        "console_scripts": [f"tasteogram = {PACKAGE}.cli:main"],
        "orange3.addon": [f"Tasteogram = {PACKAGE}"],
        "orange.widgets": [f"Tasteogram = {PACKAGE}.widgets"],
        "orange.widgets.tutorials": [f"Tasteogram = {PACKAGE}.tutorials"],
        "orange.canvas.help": [f"html-index = {PACKAGE}.widgets:WIDGET_HELP_PATH"],
    },
)
