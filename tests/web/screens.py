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

# A frame shows its old page, then an empty one, for a while after it is given a new one.
_FRAMES_ARE_LOADED = """() => [...document.querySelectorAll("main [srcdoc]")].every((frame) => {
    const [shown, parser] = [frame.contentDocument, new DOMParser()];
    const given = parser.parseFromString(frame.srcdoc, "text/html");
    return shown.readyState === "complete" && shown.body?.textContent === given.body.textContent;
})"""
# One step may start another, a moment after it ends.
_IS_IDLE = """async () => {
    for (let calm = 0; calm < 3;) {
        await new Promise((resolve) => setTimeout(resolve, 20));
        calm = document.querySelector("[aria-busy=true]") ? 0 : calm + 1;
    }
}"""
_LONGEST_GRADING = 600_000  # milliseconds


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
        """Click a button, and wait for the run or the grading that it starts."""
        self.button(name).click()
        self.wait()

    def wait(self):
        button = self.page.locator("#grade")
        expect(button).not_to_have_attribute("aria-disabled", "true", timeout=_LONGEST_GRADING)

    def wait_for_storage(self, text, is_there=True):
        """Wait for what another tab has stored or erased, which takes a moment to arrive."""
        is_so = "([text, isThere]) => JSON.stringify(localStorage).includes(text) === isThere"
        self.page.wait_for_function(is_so, arg=[text, is_there])

    def drop_on(self, target, paths, x, y):
        """Drag real files and folders to this place in `target`, by the browser's own events."""
        box, session = target.bounding_box(), target.page.context.new_cdp_session(target.page)
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            event = {"type": kind, "x": box["x"] + x, "y": box["y"] + y, "data": data}
            session.send("Input.dispatchDragEvent", event)
        session.detach()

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
    """A pupil, whose `page` is a tab, or the frame of a platform's player."""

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
    def sign_icons(self):
        return self.page.locator("nav [aria-current] .sign")

    @property
    def signs(self):
        return "".join(self.sign_icons.all_text_contents())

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
        """Erase everything, and return the files that were offered first."""
        self.button("Quitter cet ordinateur").click()
        files = unzipped(self.download("Télécharger mes fichiers")[1])
        self.status.evaluate("(status) => status.textContent = ''")
        self.button("Tout effacer").click()
        expect(self.status).to_contain_text("effacé")
        return {name: data.decode() for name, data in files.items()}

    def drop(self, *paths):
        self.drop_on(self.page.locator("#editor"), paths, x=90, y=12)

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
    def wait(self):
        expect(self.page.locator("main")).to_have_attribute(
            "aria-busy", "false", timeout=_LONGEST_GRADING
        )
        self.page.evaluate(_IS_IDLE)

    def press(self, name):
        self.button(name).click()
        self.wait()

    def go_to(self, view):
        self.page.locator("header").get_by_role("link", name=view).click()
        self.wait()

    def follow(self, name):
        self.page.locator("main").get_by_role("link", name=name).first.click()
        self.wait()

    def pick(self, zone, path):
        self.page.set_input_files(f"#{zone}-folder" if path.is_dir() else f"#{zone}", path)
        self.wait()

    def paste(self, solution):
        self.go_to("Exercices")
        self.page.get_by_label("Collez votre solution").fill(solution)
        self.press("Créer l'exercice")

    def set(self, label, text):
        self.page.get_by_label(label).fill(text)
        self.settle()

    def grade(self, copies, assignment, **others):
        """Grade these copies alone. `others` gives what is picked for other zones."""
        self.go_to("Classe")
        self.empty("copies")
        for zone, path in {"copies": copies, **others}.items():
            self.pick(zone, path)
        self.page.select_option("#assignment", assignment)
        self.press("Corriger la classe")

    def empty(self, zone):
        if self.page.locator(f"#{zone}-name button").count():
            self.page.locator(f"#{zone}-name button").first.click()

    def drop(self, zone, *paths, into=None):
        """Drop these on a zone, and wait until they are listed in it, or in the zone `into`."""
        listed = self.page.locator(f"#{into or zone}-name strong")
        count = listed.count()
        self.let_go(zone, *paths)
        expect(listed.nth(count)).to_be_attached()

    def let_go(self, zone, *paths):
        self.page.evaluate("scrollTo(0, 0)")
        target = self.page.locator(f"[data-zone={zone}] .soft").first
        target.scroll_into_view_if_needed()
        self.drop_on(target, paths, x=5, y=5)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.wait()

    def settle(self):
        """Leave the field, and wait until what was typed is applied and shown."""
        self.page.evaluate("document.activeElement.blur()")
        self.wait()
        self.page.wait_for_function(_FRAMES_ARE_LOADED)

    def visible_text(self):
        self.settle()
        frames = [frame for frame in self.page.frames[1:] if frame.frame_element().is_visible()]
        return "\n".join(frame.inner_text("body") for frame in [self.page.main_frame, *frames])

    def mark_of(self, name):
        return self.page.get_by_label(f"Note de {name}")

    def comment_for(self, name):
        return self.page.get_by_label(f"Commentaire pour {name}")

    def archive(self):
        """Download the results, then come back to the view that was shown."""
        address = self.page.evaluate("location.hash")
        self.go_to("Bilan")
        data = self.download("Télécharger les résultats")[1]
        self.page.evaluate("(address) => location.hash = address", address)
        self.wait()
        return data

    def results(self):
        files = unzipped(self.archive())
        return {name.partition("/")[2]: x for name, x in files.items() if not name.endswith("/")}

    def desk(self):
        self.button("Mon bureau").click()
        data = self.download("Télécharger bureau.zip")[1]
        self.press("Fermer")
        return data
