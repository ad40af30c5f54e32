"""What the browser tests of the HTML report share."""

import json
import re
import tempfile
import unittest
from pathlib import Path

from browser import Browser
from project import Project


def sample_page(add_cleanup, sample, *arguments):
    project = Project(add_cleanup)
    project.copy(sample)
    return project.page("detect", *arguments)


def edited(page, edit):
    """A copy of the page whose data went through `edit`, for results that no small project gives."""
    before, text, after = re.fullmatch(r'(.*?<script id="data"[^>]*>)(.*?)(</script>.*)', page.read_text("utf-8"), re.S).groups()
    data = json.loads(text)
    edit(data)
    copy = Path(tempfile.mkdtemp(dir=page.parent), page.name)
    copy.write_text(before + json.dumps(data).replace("<", "\\u003c") + after, "utf-8")
    return copy


def function_named(data, name):
    return next(function for function in data["functions"] if function["name"] == name)


def finding_with(data, name):
    return next(finding for finding in data["findings"] if function_named(data, name)["id"] in finding["members"])


class PageTest(unittest.TestCase):
    """Fails if the page logs an error or makes a request."""

    _browser = None

    @property
    def browser(self):
        if not PageTest._browser:
            PageTest._browser = Browser()
            unittest.addModuleCleanup(PageTest._browser.close)
        return PageTest._browser

    def open(self, page, address="", **screen):
        self.check_quiet()
        self.browser.emulate(**screen)
        self.browser.open(page, address)

    def check_quiet(self):
        errors, requests = self.browser.errors, self.browser.requests
        self.browser.errors, self.browser.requests = [], []
        self.assertEqual(errors, [])
        self.assertEqual([url for url in requests if "/report.html" not in url], [])

    def tearDown(self):
        # What was logged before this arrives before its answer.
        self.browser.evaluate("localStorage.clear()")
        self.check_quiet()

    def text(self, selector):
        return "\n".join(self.browser.texts(selector))

    def rows(self):
        return self.browser.texts(".row > code")

    def shown_functions(self):
        return self.browser.texts(".source h2 code")

    def choose(self, control, value):
        self.browser.evaluate(f"(c => {{ c.value = '{value}'; c.dispatchEvent(new Event('input')); }})(document.getElementById('{control}'))")

    def search(self, words):
        self.browser.press("Escape", "/", *words)

    def is_dark(self):
        return int(self.browser.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")) < 128
