"""A platform on loopback that behaves as Moodle does, where Moodle differs from the standard."""

import collections
import contextlib
import http.server
import json
import random
import re
import threading
from pathlib import Path

from screens import Pupil

PLAYER = (Path(__file__).parent / "player.html").read_text("utf-8")
SCORE, STATUS, DATA = "cmi.core.score.raw", "cmi.core.lesson_status", "cmi.suspend_data"


def noise(lines):
    """Return comments that compress badly."""
    return "".join(f"# {random.Random(n).random()}\n" for n in range(lines))


class Lms(http.server.ThreadingHTTPServer):
    """A platform whose activities all have one origin, and the same package."""

    def __init__(self, page):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.page = page
        self.tracks = collections.defaultdict(dict)  # by activity and pupil
        self.statuses = []  # every one that was received
        self.maximum, self.room = 20, 64_000
        self.room_in_a_line = 64_000  # of an objective or an interaction
        self.address = "/pluginfile.php/{activity}/mod_scorm/content/1/index.html"
        self.trouble = None  # or "refusing", "down", or "deaf"
        self.launches = 0
        self.ignored_launches = 0  # the first ones, whose commits are dropped

    def recover(self):
        """End the trouble, for new tabs only: the last commit of a closed one may still come."""
        self.ignored_launches = self.launches
        self.trouble = None

    def url(self, activity="1", pupil="zoe"):
        return f"http://127.0.0.1:{self.server_port}/player/{activity}/{pupil}"

    def open(self, context, activity="1", pupil="zoe"):
        tab = context.new_page()
        tab.goto(self.url(activity, pupil))
        tab.frames[1].click("h1")  # until a first click, the frame may lose the keyboard
        return Pupil(tab.frames[1])

    def grade(self, activity="1", pupil="zoe"):
        """Return what the gradebook shows: the score is cut at the maximum, and not scaled."""
        score = self.tracks[activity, pupil].get(SCORE)
        return score and round(min(float(score), self.maximum), 5)

    def listed(self, kind, field, activity="1", pupil="zoe"):
        """Return one field of each objective or interaction. Those past the last id are unseen."""
        track = self.tracks[activity, pupil]
        ranks = [int(x.split(".")[2]) for x in track if re.fullmatch(rf"cmi\.{kind}\.\d+\.id", x)]
        return [track.get(f"cmi.{kind}.{n}.{field}", "") for n in range(max(ranks, default=-1) + 1)]

    def objectives(self, field="status", **who):
        ids, values = (self.listed("objectives", each, **who) for each in ("id", field))
        return dict(zip(ids, values))

    def launch(self, activity, pupil):
        self.launches += 1
        track = self.tracks[activity, pupil]
        mode = "review" if track.get(STATUS) == "completed" else "normal"
        return {
            "values": {**track, "cmi.core.student_id": pupil, "cmi.core.lesson_mode": mode},
            "room": self.room,
            "roomInALine": self.room_in_a_line,
            "address": f"/commit/{activity}/{pupil}/{self.launches}",
            "page": self.address.format(activity=activity),
        }


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        _, kind, *who = self.path.split("/")
        if kind == "player":
            self._answer(PLAYER.replace("LAUNCH", json.dumps(self.server.launch(*who))).encode())
        else:
            self._answer(self.server.page if self.path.endswith(".html") else b"")

    def do_HEAD(self):
        self._answer(b"")

    def do_POST(self):
        changes = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        *_, activity, pupil, launch = self.path.split("/")
        is_taken = not self.server.trouble and int(launch) > self.server.ignored_launches
        if is_taken:
            track = self.server.tracks[activity, pupil]
            track.update({name: str(value) for name, value in changes.items()})
            self.server.statuses += [changes[STATUS]] if STATUS in changes else []
        self._answer(b"true" if is_taken or self.server.trouble == "deaf" else b"false")

    def _answer(self, body):
        if self.server.trouble == "down":
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with contextlib.suppress(ConnectionError):  # the tab has closed
            self.wfile.write(body)

    def log_message(self, *ignored):
        pass


@contextlib.contextmanager
def serving(page):
    with Lms(page) as lms:
        threading.Thread(target=lms.serve_forever, daemon=True).start()
        yield lms
        lms.shutdown()
