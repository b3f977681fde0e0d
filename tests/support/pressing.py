"""What a person does with a page of game night."""


def press(page, name):
    """By keyboard, since a tap that follows another at once is taken for a slip."""
    page.get_by_role("button", name=name, exact=True).press("Enter")


def choose(page, option):
    """Its button also says what it will do."""
    page.locator(f'form:not([aria-busy]) [data-option="{option}"]').press("Enter")


def question(page, name):
    form = page.locator(f"form[data-question={name}]:not([aria-busy])")
    form.wait_for()
    return form


def told(page, text):
    page.locator("#story p", has_text=text).first.wait_for()
