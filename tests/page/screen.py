"""The page as a user finds their way round it: by role and name."""

import base64

from playwright.sync_api import expect

DELIVER_FILES = """(target, { how, files }) => {
    const data = new DataTransfer();
    for (const [name, content] of files) {
        data.items.add(new File([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))], name));
    }
    const { x, y, height } = target.getBoundingClientRect();
    const shared = { bubbles: true, cancelable: true };
    target.dispatchEvent(
        how === "paste"
            ? new ClipboardEvent("paste", { ...shared, clipboardData: data })
            : new DragEvent("drop", { ...shared, dataTransfer: data, clientX: x + 200, clientY: y + height / 4 }),
    );
}"""
LISTEN = """() => {
    window.told = {};
    for (const name of ["light", "reveal"]) {
        addEventListener(`greenlight:${name}`, (event) => told[name] = event.detail);
    }
}"""


def deliver(how, target, files):
    """Drops or pastes files, given by name."""
    encoded = [[name, base64.b64encode(data).decode()] for name, data in files.items()]
    target.evaluate(DELIVER_FILES, {"how": how, "files": encoded})


class Screen:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.nodes = page.get_by_role("group").and_(page.locator("[aria-roledescription=node]"))
        self.log = page.get_by_role("log")
        self.input = page.get_by_role("textbox", name="Message").or_(page.get_by_role("textbox", name="消息"))

    def find(self, role, name):
        return self.page.get_by_role(role, name=name, exact=True)

    def button(self, name):
        return self.find("button", name)

    def text(self, text):
        return self.page.get_by_text(text, exact=True)

    def node(self, name):
        return self.find("group", name)

    def open(self, canvas):
        self.page.goto(f"{self.address}/canvas/{canvas.id}")
        expect(self.input).to_be_visible()

    def listen(self):
        """Keeps in `told` the nodes that the canvas was last told to light and to reveal."""
        self.page.evaluate(LISTEN)

    def another_tab(self):
        tab = Screen(self.page.context.new_page(), self.address)
        tab.page.goto(self.page.url)
        return tab

    def choose_files(self, button, files):
        with self.page.expect_file_chooser() as chooser:
            self.button(button).click()
        chooser.value.set_files(files)

    def say(self, text):
        self.input.fill(text)
        self.input.press("Enter")
        expect(self.input).to_have_value("")

    def saved(self):
        expect(self.text("Saved")).to_be_visible()

    def write(self, name, text):
        self.node(name).dblclick()
        self.node(name).get_by_role("textbox").fill(text)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        self.page.mouse.up()

    def point(self, name, across=0.5, down=0.5):
        """Hovering first waits for the view to come to rest."""
        self.node(name).hover()
        box = self.node(name).bounding_box()
        return box["x"] + box["width"] * across, box["y"] + box["height"] * down
