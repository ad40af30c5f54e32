"""Moving through the HTML report: addresses, history, keys, the search and narrow screens."""

import unittest

from page_case import PageTest, edited, function_named, sample_page
from project import Project, digit_sum

# The words of code that fit on one line of a narrow screen, but are broken over several.
BROKEN_NAMES = r"""[...document.querySelectorAll('code, h1')].filter((e) => e.checkVisibility())
    .flatMap((e) => [...e.childNodes].filter((node) => node instanceof Text))
    .flatMap((node) => [...node.data.matchAll(/\w+/g)].filter((word) => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return word[0].length <= 36 && new Set([...range.getClientRects()].map((box) => box.top)).size > 1;
    }).map((word) => word[0]))"""


class Shop(PageTest):
    @classmethod
    def setUpClass(cls):
        cls.page = sample_page(cls.addClassCleanup, "shop", "shop", "--no-catalogue")

    def state(self):
        return self.browser.evaluate("location.hash").split("?")[0], self.text("h1"), self.shown_functions()

    def test_back_returns_to_the_pair_before(self):
        self.open(self.page)
        states = [self.state()]
        self.assertRegex(states[0][0], r"^#pair-\w+-\w+$")
        for move in (
            lambda: self.browser.click(".row:not([aria-current])"),
            lambda: self.browser.press("j"),
            lambda: self.browser.press("/", *"is_leap", "Enter"),
            lambda: self.browser.click("#tabs a", "Overview"),
        ):
            move()
            self.assertNotIn(self.state(), states)
            states.append(self.state())
        for state in reversed(states[:-1]):
            self.browser.back()
            self.assertEqual(self.state(), state)
        for state in states:
            self.open(self.page, state[0])
            self.assertEqual(self.state(), state)

    def test_the_findings_tab_returns_to_the_pair_and_names_it(self):
        self.open(self.page)
        self.browser.press("j")
        state = self.state()
        self.browser.press("2", "1")
        self.assertEqual(self.state(), state)

    def test_an_unknown_address_says_so(self):
        for address in ("#pair-0-1", "#constructor", "#%", "#function-0?order=constructor&kind=x"):
            self.open(self.page, address)
            self.assertIn("does not hold", self.text("#detail"))
            self.assertTrue(self.rows())

    def test_keys_step_through_the_list(self):
        self.open(self.page)
        rows = self.rows()
        self.browser.press("j", "j", "k")
        self.assertEqual(self.text("h1"), rows[1])
        self.assertEqual(self.browser.texts(".row[aria-current] > code"), [rows[1]])
        self.browser.evaluate("document.querySelector('.row[aria-current]').focus()")
        self.browser.press("ArrowDown", "ArrowDown")
        self.assertEqual(self.text("h1"), rows[3])
        self.browser.press("Tab")
        self.assertTrue(self.browser.evaluate("!!document.activeElement.closest('#detail')"))

    def test_page_down_scrolls_the_pair(self):
        self.open(self.page, height=500)
        self.browser.press("j", "PageDown")
        self.browser.wait_for("document.getElementById('detail').scrollTop > 200")

    def test_search_filters_and_order(self):
        self.open(self.page)
        everything = self.rows()
        self.search("LEAP util.c")
        self.assertTrue(self.rows() and all("leap" in row.lower() for row in self.rows()))
        self.search("no such thing")
        self.assertIn("Nothing matches", self.text("#list"))
        self.browser.press("Escape")
        self.assertEqual(self.rows(), everything)

        self.choose("verdict", "differs")
        self.assertRegex(self.text(".row > code"), r"^.*is_leap.*$")
        self.browser.press("Escape")
        self.browser.click(".chip", "Duplicates")
        self.assertEqual(set(self.browser.texts(".row .badge")), {"duplicate"})
        self.choose("order", "name")
        self.assertEqual(self.rows(), sorted(self.rows()))
        self.assertNotIn("Ranked by", self.text("#list"))

    def test_a_search_opens_the_function_itself(self):
        self.open(self.page)
        self.browser.press("/", *"limit", "Enter")
        self.assertEqual((self.text("h1"), self.shown_functions()), ("limit", ["limit"]))
        self.assertIn("int limit(int low", self.text(".source"))
        self.browser.click(".mention")
        self.assertCountEqual(self.shown_functions(), ["limit", "shop::clampQuantity"])

        self.search("has_receipt")
        self.browser.press("Enter")
        self.assertIn("No finding includes", self.text("#detail"))
        self.search("fatal")
        self.browser.press("Enter")
        self.assertEqual(self.text("h1"), "fatal")
        self.assertRegex(self.text(".callout"), "was skipped.*calls exit.*What to do")

    def test_the_link_is_copied(self):
        self.open(self.page)
        self.browser.press("j")
        address = self.browser.evaluate("location.href")
        self.browser.click(".permalink")
        self.browser.wait_for("document.querySelector('.permalink').textContent === 'Link copied'")
        self.browser.press("/")
        self.browser.paste()
        self.assertEqual(self.browser.evaluate("document.getElementById('search').value"), address)

    def test_a_reload_keeps_the_search_the_filters_and_the_theme(self):
        def state():
            controls = self.browser.evaluate("[...document.querySelectorAll('#search, select')].map((e) => e.value)")
            return self.state(), self.rows(), controls, self.browser.texts("[aria-pressed=true]"), self.is_dark()

        self.open(self.page, "#overview")
        self.browser.click(".ranking button")
        self.browser.press("t", "/", *"shop:: c")
        self.browser.click(".chip", "Duplicates")
        self.choose("verdict", "equivalent")
        self.choose("order", "name")
        self.browser.click("section:last-child > .row:last-of-type")
        before = state()
        self.assertEqual(before[2:], (["shop:: c", "equivalent", "name"], before[3], True))
        self.assertEqual(len(before[3]), 2)
        self.open(self.page, self.browser.evaluate("location.hash"))
        self.assertEqual(state(), before)

    def test_a_narrow_screen_shows_the_list_or_one_finding(self):
        self.open(self.page, width=400)
        self.assertEqual(self.browser.texts("h1"), [])
        self.browser.click(".row")
        self.assertEqual((self.rows(), len(self.shown_functions())), ([], 2))
        self.browser.back()
        self.assertTrue(self.rows())
        self.browser.click(".row")
        self.browser.click(".back")
        self.assertTrue(self.rows())


class LongNames(PageTest):
    COPIES = [f"sum_of_the_decimal_digits_{name}" for name in ("north", "south", "east", "west")]

    @classmethod
    def setUpClass(cls):
        project = Project(cls.addClassCleanup)
        folder = "src/a_folder_with_a_long_name/and_another_one_inside_it"
        for name in cls.COPIES:
            project.write(f"{folder}/{name}.c", digit_sum(name))
        getter = "struct s { int field; };\nint get_the_only_field_of_the_struct(struct s* p) { return p->field; }\n"
        project.write(f"{folder}/getter.c", getter)
        cls.page = project.page("detect", "src")

    def test_a_group_opens_on_a_pair_that_ran(self):
        def compare_only_the_last_two(data):
            [finding] = data["findings"]
            finding["members"] = [function_named(data, name)["id"] for name in self.COPIES]
            finding["pairs"] = [{**finding["pairs"][0], "subject": finding["members"][2], "candidate": finding["members"][3]}]
            data["clones"] = []

        self.open(edited(self.page, compare_only_the_last_two))
        self.assertEqual(self.shown_functions(), self.COPIES[2:])
        self.assertIn("result", self.text("td"))
        self.assertTrue(self.browser.texts(".call"))
        for other in self.COPIES[:2]:
            self.browser.press("n")
            self.assertIn(other, self.shown_functions())
            self.assertIn("not run side by side", self.text(".verdict"))

    def test_a_search_opens_a_group_on_the_function_searched_for(self):
        self.open(self.page)
        for name in self.COPIES:
            self.search(name)
            self.browser.click(".row", "and 2 more")
            self.assertIn(name, self.shown_functions())

    def test_the_skipped_tab_counts_what_it_lists(self):
        self.open(self.page, "#skipped")
        self.assertEqual(self.text("#tabs [aria-current]"), "Skipped 1")
        self.assertEqual(self.browser.texts("summary b"), ["1"])

    def test_a_narrow_screen_keeps_names_whole(self):
        def check():
            too_wide = "[document.documentElement, ...document.querySelectorAll('main, #detail, #list')].filter((e) => e.scrollWidth > e.clientWidth)"
            self.assertEqual(self.browser.evaluate(too_wide + ".map((e) => e.id)"), [])
            self.assertEqual(self.browser.evaluate(BROKEN_NAMES), [])

        self.open(self.page, width=400)
        check()
        self.browser.click(".row")
        check()
        self.browser.click("#tabs a", "Overview")
        check()
        self.browser.click("#tabs a", "Skipped")
        self.browser.click("#skipped summary")
        self.browser.wait_for("document.querySelector('#skipped details code')")
        check()


class Feature(PageTest):
    def test_n_goes_through_all_the_pairs_of_a_file(self):
        project = Project(self.addCleanup)
        project.copy("shop")
        # The file's pairs are also pairs of other findings, and one is of near twins.
        page = project.page("detect", "--use-case", "feature", "--subject", "shop::*", "shop")
        self.open(page)
        self.browser.click(".row", "util.c in shop")
        title, count = self.text("h1"), len(self.browser.texts("a.choice"))
        self.assertGreater(count, 3)
        seen = []
        for _ in range(count):
            self.assertEqual(self.text("h1"), title)
            seen.append(frozenset(self.shown_functions()))
            self.browser.press("n")
        self.assertEqual(len(set(seen)), count)
        self.assertIn({"is_leap", "shop::hasLeapDay"}, seen)

        # A pair that several findings hold has an address within each of them.
        self.browser.click(".row", "shop::hasLeapDay")
        self.open(page, self.browser.evaluate("location.hash"))
        self.assertEqual(self.text("h1"), "shop::hasLeapDay")


if __name__ == "__main__":
    unittest.main()
