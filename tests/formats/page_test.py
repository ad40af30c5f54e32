"""The HTML report of the real saber, used in headless Chromium as a reviewer would."""

import unittest

from browser import Browser
from project import AWKWARD, MARKUP, Project, awkward_project, debugged_project, digit_sum, unrunnable_project

browser = None


def setUpModule():
    global browser
    browser = Browser()
    unittest.addModuleCleanup(browser.close)


def sample_page(add_cleanup, sample, *arguments):
    project = Project(add_cleanup)
    project.copy(sample)
    return project.page("detect", *arguments)


class PageTest(unittest.TestCase):
    def open(self, page, address="", **screen):
        self.check_quiet()
        browser.emulate(**screen)
        browser.open(page, address)

    def check_quiet(self):
        errors, requests = browser.errors, browser.requests
        browser.errors, browser.requests = [], []
        self.assertEqual(errors, [])
        self.assertEqual([url for url in requests if "/report.html" not in url], [])

    def tearDown(self):
        browser.evaluate("0")  # what was logged before this arrives before its answer
        self.check_quiet()

    def text(self, selector):
        return "\n".join(browser.texts(selector))

    def rows(self):
        return browser.texts(".row code")

    def choose(self, control, value):
        browser.evaluate(f"(c => {{ c.value = '{value}'; c.dispatchEvent(new Event('input')); }})(document.getElementById('{control}'))")

    def search(self, words):
        browser.press("Escape", "/", *words)

    def assert_fits_the_screen(self):
        too_wide = "[document.documentElement, ...document.querySelectorAll('main, #detail')].filter((e) => e.scrollWidth > e.clientWidth)"
        self.assertEqual(browser.evaluate(too_wide + ".map((e) => e.id)"), [])


class Shop(PageTest):
    @classmethod
    def setUpClass(cls):
        cls.page = sample_page(cls.addClassCleanup, "shop", "shop")

    def test_opens_on_the_most_complex_group(self):
        self.open(self.page)
        self.assertEqual(browser.texts("#list h2")[:2], ["The same behaviour", "Near twins: one may have a bug"])
        notes = browser.texts("#list section:first-child .facts .faint")
        complexities = [int(note.split()[1]) for note in notes]
        self.assertEqual(complexities, sorted(complexities, reverse=True))
        self.assertEqual(self.text("h1"), self.rows()[0])

    def test_a_pair_has_all_its_evidence(self):
        self.open(self.page)
        browser.click(".row", "clampQuantity")
        sources = self.text(".source")
        for part in ("int limit(int low, int high, int value) {", "shop/legacy/util.c:13", "shop/src/shop.cpp:14"):
            self.assertIn(part, sources)
        for side in ("subject", "candidate"):
            self.assertIn("return", browser.texts(f".source[data-side={side}] .covered .keyword"))
        self.assertEqual(len(browser.texts("td .input-1")), 2)
        self.assertEqual(set(browser.texts(".lines .input-1")), set(browser.texts("td .input-1")))
        self.assertEqual(browser.texts(".scores > [title]"), ["I/O", "Trace", "Metamorphic"])
        self.assertRegex(self.text(".call"), r"limit\(low = ")
        self.assertRegex(self.text(".card h2"), r"Properties: \d+ of \d+ shared")
        self.assertEqual(browser.evaluate("document.querySelectorAll('svg.graph:has(.edge):has(.centroid)').length"), 2)

    def test_near_twins_show_their_witness(self):
        self.open(self.page)
        browser.click(".row", "is_leap")
        self.assertRegex(self.text(".callout.bad"), r"is_leap\(year = (\d+)\)→0.*hasLeapDay\(year = \1\)→true")
        self.assertIn("Has a bug", self.text(".comment"))

    def test_search_filters_and_order(self):
        self.open(self.page)
        everything = self.rows()
        self.search("LEAP util.c")
        self.assertTrue(self.rows() and all("leap" in row.lower() for row in self.rows()))
        browser.press("Enter")
        self.assertIn("is_leap", self.text("h1"))
        self.search("no such thing")
        self.assertIn("Nothing matches", self.text("#list"))
        browser.press("Escape")
        self.assertEqual(self.rows(), everything)

        self.choose("verdict", "differs")
        self.assertEqual(set(browser.texts(".row .badge")), {"differs"})
        browser.press("Escape")
        browser.click(".chip", "Groups")
        self.assertEqual(browser.texts("#list h2"), ["The same behaviour"])
        ranked = self.rows()
        self.choose("order", "name")
        self.assertEqual(self.rows(), sorted(ranked))
        self.assertNotEqual(self.rows(), ranked)

    def test_keys_and_links(self):
        self.open(self.page)
        rows = self.rows()
        browser.press("j", "j", "k")
        self.assertEqual(self.text("h1"), rows[1])
        for link in ("location.hash", "document.querySelector('.permalink').hash"):
            self.open(self.page, browser.evaluate(link))
            self.assertEqual([self.text("h1")], [rows[1]])
            self.assertEqual(browser.texts(".row[aria-current] code"), [rows[1]])
        browser.press("?")
        self.assertIn("Next and previous finding", self.text("dialog"))
        for address in ("#pair-0-1", "#constructor", "#%"):
            self.open(self.page, address)
            self.assertIn("does not hold", self.text("#detail"))

    def test_the_overview_leads_to_findings(self):
        self.open(self.page, "#overview")
        self.assertEqual(browser.texts(".matrix th code"), ["shop/legacy/util.c", "shop/src/shop.cpp"])
        count = int(browser.texts(".ranking b")[0])
        browser.click(".ranking button")
        self.assertEqual(len(self.rows()), count)
        self.assertIn("shop/legacy/util.c ↔ shop/src/shop.cpp", self.text("#places"))

    def test_skipped_functions_have_their_reasons(self):
        self.open(self.page)
        browser.click("#tabs a", "Skipped")
        browser.click("summary")
        browser.wait_for("document.querySelector('details table')")
        self.assertIn("fatal", self.text("details"))
        self.assertIn("What to do: ", self.text("details"))

    def test_light_and_dark(self):
        def is_dark():
            return int(browser.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")) < 128

        for scheme in ("light", "dark"):
            self.open(self.page, scheme=scheme)
            self.assertEqual(is_dark(), scheme == "dark")
            browser.press("t")
            self.assertEqual(is_dark(), scheme == "light")

    def test_a_narrow_screen_shows_the_list_or_one_finding(self):
        self.open(self.page, width=380)
        self.assertEqual(browser.texts("h1"), [])
        browser.click(".row")
        self.assertEqual((self.rows(), len(browser.texts(".source"))), ([], 2))
        self.assert_fits_the_screen()
        browser.click(".back")
        self.assertTrue(self.rows())
        browser.click("#tabs a", "Overview")
        self.assert_fits_the_screen()


class AwkwardSources(PageTest):
    @classmethod
    def setUpClass(cls):
        cls.project = awkward_project(cls.addClassCleanup)
        cls.page = cls.project.page()

    def setUp(self):
        self.open(self.page)

    def source_of(self, name):
        """Goes through the pairs of the group until one shows the function."""
        self.search(name)
        browser.press("Enter")
        for _ in AWKWARD:
            if found := [source for source in browser.texts(".source") if source[1:].startswith(name)]:
                return found[0]
            browser.press("n")
        self.fail(f"no pair shows {name}")

    def test_markup_stays_text(self):
        self.assertIn(MARKUP, self.source_of("in_markup"))
        self.assertIn("src/<b>&]]>.c:2", self.text(".source"))
        browser.click("#tabs a", "Overview")
        browser.click("#tabs a", "Skipped")
        self.assertIn(MARKUP, self.text(".failure"))
        self.assertEqual(browser.evaluate("document.querySelectorAll('img, code b, .place b').length"), 0)
        self.open(self.project.page("compare", "label", "parity"))
        self.assertIn(MARKUP, self.text(".callout .output"))
        self.assertIn(MARKUP, self.text(".source .string"))
        self.assertEqual(browser.evaluate("[document.images.length, document.scripts.length]"), [0, 2])

    def test_odd_bytes_are_shown_on_the_right_lines(self):
        self.assertIn("1/* caf\\xe9 */2unsigned in_latin1(", self.source_of("in_latin1"))
        self.assertIn("2// a\\x0cb3unsigned after_form_feed(", self.source_of("after_form_feed"))
        self.assertIn("1// żółć2unsigned in_unicode(", self.source_of("in_unicode"))

    def test_stale_sources_are_shown_as_indexed_with_a_note(self):
        self.assertRegex(self.source_of("edited_later"), r"was edited.*stale.*unsigned edited_later\(")
        self.assertRegex(self.source_of("deleted_later"), r"was deleted.*stale.*unsigned deleted_later\(")
        self.assertRegex(self.source_of("behind_line"), r"src/gone.y:40.*#line")
        self.assertIn("3 source files are missing or changed", self.text("#notices"))

    def test_nothing_runnable_never_looks_like_no_clones(self):
        self.open(unrunnable_project(self.addCleanup).page(status=3))
        self.assertIn("Nothing could be analysed", self.text("[role=alert]"))
        self.assertIn("abort", self.text("summary"))
        self.assertNotIn("get1", self.text("body > main"))
        browser.click("#tabs a", "Findings")
        self.assertIn("Nothing is known about clones", self.text("#detail"))


class UseCases(PageTest):
    def test_debug_opens_on_the_fix(self):
        self.open(debugged_project(self.addCleanup).page())
        self.assertEqual(browser.texts("#list h2")[0], "A clone fixes the failing tests")
        self.assertEqual(self.text("h1"), "distance → magnitude")
        self.assertEqual(browser.texts(".callout.good td"), ["up", "a = 2, b = 9", "0", "7"])
        self.assertIn("x < y ? y - x", self.text(".source[data-side=candidate]"))

    def test_findings_that_a_baseline_lacks_can_be_shown_alone(self):
        project = Project(self.addCleanup)
        project.copy("shop")
        project.run("detect", "shop", "--write-baseline", "known.json")
        project.write("shop/sums.c", digit_sum("one") + digit_sum("other"))
        self.open(project.page("detect", "shop", "--baseline", "known.json"))
        self.assertGreater(len(self.rows()), 1)
        browser.click("#only-new")
        self.assertEqual(self.rows(), ["one ↔ other"])

    def test_refactor_opens_on_the_call_to_write(self):
        self.open(sample_page(self.addCleanup, "refactor", "--use-case", "refactor", "refactor"))
        self.assertIn("Replacements", browser.texts("#list h2")[0])
        self.assertRegex(self.text(".replacement"), r"^\w+\(\w+, \w+, \w+\)$")

    def test_feature_opens_on_where_it_was_built(self):
        arguments = ["--use-case", "feature", "--subject", "History", "feature/app", "feature/library"]
        self.open(sample_page(self.addCleanup, "feature", *arguments))
        self.assertEqual(self.text("h1"), "series.cpp in library")
        browser.click("a.choice", "History::peak")
        self.assertIn("stats::Series::highest", self.text(".source h2"))
        self.assertIn("History ↔ stats::Series", self.rows())
        browser.click("#tabs a", "Overview")
        self.assertEqual(browser.texts(".matrix th code")[:2], ["app", "library"])

    def test_a_long_list_grows_on_demand_and_marks_missed_branches(self):
        project = Project(self.addCleanup)
        body = "(int x) {{\n  if (x > 9 && x < 3) return 0;\n  return x / {};\n}}\n"
        project.write("src/a.c", "".join(f"int by{n}" + body.format(n) for n in range(2, 18)))
        self.open(project.page("detect", "src", "--threshold", "0", "--top", "0", "--exhaustive"))
        self.assertEqual(browser.texts(".missed .miss"), ["3 of 4 branches"] * 2)
        total = int(self.text("#tabs .faint").split()[0])
        self.assertEqual(total, 16 * 15 // 2)
        self.assertLess(len(self.rows()), total)
        while browser.texts(".more"):
            browser.click(".more")
        self.assertEqual(len(set(self.rows())), total)


if __name__ == "__main__":
    unittest.main()
