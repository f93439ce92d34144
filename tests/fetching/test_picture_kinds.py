import base64
import io
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, features

from orangecontrib.tasteogram import Refusal, read
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.fetching.pictures import picture, resolve
from orangecontrib.tasteogram.fetching.thumbnails import missing_notes, thumbnails
from orangecontrib.tasteogram.reading.sources import locate

SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}>{}</svg>'
RED = '<rect width="100%" height="100%" fill="red"/>'


def saved(image, kind="PNG", **how):
    image.save(file := io.BytesIO(), kind, **how)
    return file.getvalue()


@pytest.fixture
def shown(tmp_path):
    def shown(content):
        (path := tmp_path / "card").write_bytes(content)
        return picture(str(path), 40)

    return shown


@pytest.mark.parametrize(
    "size", ['viewBox="0 0 2 1"', 'width="20cm" height="10cm"', 'width="2e6" height="1e6"']
)
def test_svg(shown, size):
    image = shown(SVG.format(size, RED).encode())
    assert (image.size, image.getpixel((20, 10))) == ((40, 20), (255, 0, 0, 255))


@pytest.mark.parametrize("font", ["", 'font-family="No Such Font"', 'font-family="sans-serif"'])
def test_an_svgs_text_is_drawn(shown, font):
    assert shown(
        SVG.format('viewBox="0 0 20 20"', f'<text y="15" {font}>Č</text>').encode()
    ).getbbox()


def test_an_svg_shows_no_other_file(shown, tmp_path):
    (private := tmp_path / "private.png").write_bytes(red := saved(Image.new("RGB", (4, 4), "red")))
    inline = f"data:image/png;base64,{base64.b64encode(red).decode()}"
    for address, alpha in ((private, 0), (inline, 255)):
        svg = SVG.format('viewBox="0 0 4 4"', f'<image href="{address}" width="4" height="4"/>')
        assert shown(svg.encode()).getpixel((20, 20))[3] == alpha
    huge = base64.b64encode(saved(Image.new("1", (9000, 7300)))).decode()
    with pytest.raises(Refusal, match="65 megapixels"):
        shown(SVG.format("", f'<image href="data:image/png;base64,{huge}"/>').encode())


@pytest.mark.skipif(
    "avif" not in features.get_supported_modules(), reason="this Pillow has no AVIF"
)
def test_avif(shown):
    assert shown(saved(Image.new("RGB", (80, 40), "red"), "AVIF")).getpixel((9, 9))[0] > 240


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bit_grey(shown, kind):
    grey = Image.fromarray(np.full((9, 9), 0x4000, dtype=np.uint16))
    assert shown(saved(grey, kind)).getpixel((5, 5)) == (64, 64, 64)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF"])
def test_a_large_photo_stands_upright(shown, kind):
    photo, exif = Image.new("RGB", (3000, 1500), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 1500, 1500))
    exif[0x0112] = 6
    image = shown(saved(photo, kind, exif=exif))
    assert image.size == (20, 40)
    assert image.getpixel((10, 5))[0] > 240 > image.getpixel((10, 35))[0]


def test_data_addresses_are_pictures_and_not_names(load):
    colours = {"Up": (255, 0, 0), "Cars": (0, 255, 0), "Coco": (0, 0, 255)}
    cells = [
        base64.b64encode(saved(Image.new("RGB", (2, 2), c))).decode() for c in colours.values()
    ]
    rows = [
        [t, f"data:image/png;base64,{c}", i % 2, 1] for i, (t, c) in enumerate(zip(colours, cells))
    ]
    data = load([["Title", "Look", "Ana", "Bo"], *rows])
    assert (data.people, data.items) == (("Ana", "Bo"), tuple(colours))
    assert [picture(each, 4).getpixel((0, 0)) for each in data.pictures] == list(colours.values())
    with pytest.raises(Refusal, match="not a picture"):
        picture(data.pictures[0][:41], 4)


def test_a_file_link_keeps_its_server(tmp_path, monkeypatch):
    monkeypatch.setattr(os.path, "isfile", lambda path: False)  # no server is asked
    link, path = "file://server/share/Our%20cards/up.png", "//server/share/Our cards/up.png"
    assert resolve(link, str(tmp_path)) == str(locate(link)) == os.path.normpath(path)
    assert resolve((tmp_path / "a b.png").as_uri(), "") == str(tmp_path / "a b.png")


def test_a_folder_takes_svg(tmp_path):
    for name in ("up", "cars"):
        (tmp_path / f"{name}.svg").write_text(SVG.format('viewBox="0 0 1 1"', RED))
    assert read(tmp_path).items == ("Cars", "Up")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_many_of_the_largest_pictures_take_no_more_memory_than_one(tmp_path):
    content = saved(Image.new("RGBA", (7000, 7000), "red"), compress_level=1)
    for number in range(8):
        (tmp_path / f"{number}.png").write_bytes(content)
    job = (
        "import sys; from orangecontrib.tasteogram.fetching.thumbnails import thumbnails;"
        "assert len(thumbnails(sys.argv[1:], 400, id)[0]) == 8;"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    assert int(subprocess.check_output([sys.executable, "-c", job, *tmp_path.iterdir()])) < 500_000


def test_a_phones_50_megapixels_are_taken_and_more_are_called_too_many(tmp_path):
    sizes = {"phone.jpg": (8160, 6144), "vast.jpg": (9000, 7300)}
    for name, size in sizes.items():
        Image.new("L", size).save(tmp_path / name)
    cards = {name: str(tmp_path / name) for name in sizes}
    jpegs, missing = thumbnails(cards.values(), 10, unwatched)
    assert list(jpegs) == [cards["phone.jpg"]]
    (note,) = missing_notes(cards.items(), missing)
    assert "vast.jpg: This picture has more than 65 megapixels" in note
    assert "JPEG" not in note
