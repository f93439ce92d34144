"""What pupils do on the `tablet` of conftest.py."""

PHONE = {"width": 360, "height": 640}


def send(tablet, *names):
    for number, name in enumerate(names):
        if number:
            tablet.tap("#next")
        tablet.filled()
        tablet.fill_in(name, [1, 2, 3 + number])
        tablet.tap("#send")
        tablet.see(f"Thank you, {name}")


def choose(tablet, name):
    tablet.page.get_by_role("button", name=name, exact=True).click()
    tablet.wait(f"document.querySelector('nav bdi').innerText == {name!r}")


def middle_of(tablet, selector):
    box = tablet.page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def checked(tablet):
    return tablet.page.locator("input:checked").count()
