"""Play a pupil or a teacher, by what they see."""

from playwright.sync_api import expect

from grader.storage.archives import unzipped

# Run in the engine's worker, before its own script: it is then like a browser without JSPI.
_WITHOUT_JSPI = """{
    const blob = Blob, prefix = "delete WebAssembly.Suspending; delete WebAssembly.promising;";
    globalThis.Blob = function (parts, options) {
        return new blob(options?.type === "text/javascript" ? [prefix, ...parts] : parts, options);
    };
}"""


def without_jspi(context):
    context.add_init_script(_WITHOUT_JSPI)


class Screen:
    def __init__(self, page):
        self.page = page
        self.status = page.locator("#status")

    @classmethod
    def at(cls, context, url):
        page = context.new_page()
        page.goto(url)
        return cls(page)

    def wait_for_python(self):
        expect(self.status).to_have_text("Python est prêt.")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """And wait for what it starts."""
        self.button(name).click()
        self.wait()

    def wait(self):
        expect(self.page.locator("#grade")).not_to_have_attribute("aria-disabled", "true")

    def download(self, name):
        with self.status.page.expect_download() as coming:
            self.button(name).click()
        return coming.value.suggested_filename, coming.value.path().read_bytes()

    def faults_of_access(self, node_modules):
        self.page.evaluate((node_modules / "axe-core/axe.min.js").read_text("utf-8"))
        found = self.page.evaluate("axe.run({ iframes: false })")["violations"]
        is_too_wide = self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        faults = [(each["id"], each["nodes"][0]["html"][:200]) for each in found]
        return [*faults, "too wide"] if is_too_wide else faults


class Pupil(Screen):
    """Its `page` is a tab, or the frame of a platform's player."""

    @property
    def editor(self):
        return self.page.get_by_role("textbox", name="Ton programme")

    @property
    def code(self):
        return "\n".join(self.editor.locator(".cm-line").all_text_contents())

    def write(self, code):
        if self.page is not self.editor.page:  # in a player, only a click is sure to keep the focus
            self.editor.click(position={"x": 5, "y": 5})
        self.editor.press("ControlOrMeta+a")
        self.editor.page.keyboard.insert_text(code)

    @property
    def signs(self):
        return "".join(self.page.locator("nav [aria-current] .sign").all_text_contents())

    def versions(self):
        if not self.button("Mes versions").is_visible():
            return []
        self.button("Mes versions").click()
        codes = self.page.locator("#versions pre").all_text_contents()
        self.button("Fermer").click()
        expect(self.page.locator("#versions li")).to_have_count(0)
        return codes

    def take_back(self, words):
        self.button("Mes versions").click()
        self.page.locator("#versions li", has_text=words).first.get_by_role("button").click()
        expect(self.page.locator("#versions li")).to_have_count(0)

    def leave(self):
        """Give the files that were offered before all was erased."""
        self.button("Quitter cet ordinateur").click()
        files = unzipped(self.download("Télécharger mes fichiers")[1])
        self.status.evaluate("(status) => status.textContent = ''")
        self.button("Tout effacer").click()
        expect(self.status).to_contain_text("effacé")
        return {name: data.decode() for name, data in files.items()}

    def drop(self, *paths):
        """On the editor, by the browser's own drag events."""
        tab, box = self.editor.page, self.page.locator("#editor").bounding_box()
        session = tab.context.new_cdp_session(tab)
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            event = {"type": kind, "x": box["x"] + 90, "y": box["y"] + 12, "data": data}
            session.send("Input.dispatchDragEvent", event)
        session.detach()

    def go_to(self, title):
        link = self.page.get_by_role("link", name=title)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")

    def grade(self, code):
        self.write(code)
        self.press("Corriger")
        return " ".join(self.page.inner_text("#report").split())

    def type_in_console(self, text):
        self.page.fill("#command", text)
        self.page.press("#command", "Enter")
        self.wait()
        return self.page.inner_text("#screen")


class Teacher(Screen):
    def grade(self, copies, assignment, **others):
        """In the place of what was there. Each of `others` is a field's id, and what is picked."""
        self.empty("copies")
        self.page.set_input_files("#copies-folder" if copies.is_dir() else "#copies", copies)
        for id, path in others.items():
            self.page.set_input_files(f"#{id}", path)
        self.page.select_option("#assignment", assignment)
        self.press("Corriger la classe")

    def empty(self, zone):
        if self.page.locator(f"#{zone}-name button").count():
            self.page.locator(f"#{zone}-name button").first.click()

    def drop(self, zone, *paths, into=None):
        """Drag real files and folders there, by the browser's own events."""
        target = self.page.locator(f"[data-zone={zone}] .soft").first
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        listed = self.page.locator(f"#{into or zone}-name strong")
        count = listed.count()
        session = self.page.context.new_cdp_session(self.page)
        for step in ("dragEnter", "dragOver", "drop"):
            event = {"type": step, "x": box["x"] + 5, "y": box["y"] + 5, "data": data}
            session.send("Input.dispatchDragEvent", event)
        session.detach()
        expect(listed.nth(count)).to_be_attached()

    def settle(self):
        """Leave the field, and wait until what was typed is applied."""
        self.page.evaluate("document.activeElement.blur()")
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def visible_text(self):
        frames = [frame for frame in self.page.frames[1:] if frame.frame_element().is_visible()]
        return "\n".join(frame.inner_text("body") for frame in [self.page.main_frame, *frames])

    def mark_of(self, name):
        return self.page.get_by_label(f"Note de {name}")

    def comment_for(self, name):
        return self.page.get_by_label(f"Commentaire pour {name}")

    def results(self):
        files = unzipped(self.download("Télécharger les résultats")[1])
        return {name.partition("/")[2]: x for name, x in files.items() if not name.endswith("/")}
