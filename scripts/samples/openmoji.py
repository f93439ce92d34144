"""Finding OpenMoji's pictures in its unpacked npm package."""

import json


def svgs_by_name(package):
    """The path of each coloured picture, by OpenMoji's name for it."""
    index = json.loads((package / "data" / "openmoji.json").read_text(encoding="utf-8"))
    folder = package / "color" / "svg"
    return {entry["annotation"]: folder / f"{entry['hexcode']}.svg" for entry in index}
