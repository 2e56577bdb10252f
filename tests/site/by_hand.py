"""Filling in a page as a person does: by pointer and keyboard, never by script."""

from tests.support.browsers import BROWSER


def press(control):
    """Tap on a touch screen, and click on any other."""
    touch = control.page.evaluate("navigator.maxTouchPoints")
    (control.tap if touch else control.click)()


def type_into(box, text, delay=0):
    """Replace what a box holds, one key at a time."""
    _select_all(box)
    box.page.keyboard.type(text, delay=delay) if text else box.page.keyboard.press("Delete")


def paste_into(box, text):
    box.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    _select_all(box)
    box.page.keyboard.press("ControlOrMeta+v")


def choose(menu, label):
    """Open a menu, and go to the first option whose label starts like this."""
    menu.locator("option", has_text=label).first.wait_for(state="attached")
    labels = menu.locator("option:not([hidden])").all_text_contents()
    place = labels.index(label if label in labels else _starting(label, labels))
    if BROWSER == "firefox":  # Its open menus are outside the page, where no test can send keys.
        menu.click(trial=True)
        menu.select_option(label=labels[place])
        return
    press(menu)
    down, up = ["Home", *["ArrowDown"] * place], ["End", *["ArrowUp"] * (len(labels) - 1 - place)]
    for key in [*min(down, up, key=len), "Enter"]:
        menu.page.keyboard.press(key)


def _starting(start, labels):
    return next(label for label in labels if label.startswith(start))


def _select_all(box):
    assert box.page.wait_for_function("box => !box.readOnly", arg=box.element_handle())
    press(box)
    box.page.keyboard.press("ControlOrMeta+a")
