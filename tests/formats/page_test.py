"""What the HTML report of the real saber shows, in headless Chromium."""

import re
import unittest

from page_case import PageTest, edited, finding_with, function_named, sample_page
from project import MARKUP, Project, awkward_project, debugged_project, digit_sum, unrunnable_project

JARGON = re.compile(r"\b(lcom|metamorphic|i/o|traced?|subjects?|candidates?|suspiciousness|the (first|second))\b", re.I)


class Library(PageTest):
    def test_a_library_function_is_shown_beside_its_rewritten_version(self):
        self.open(sample_page(self.addCleanup, "library", "library"))
        self.assertEqual(self.rows(), ["compare_names ↔ strcasecmp", "limit ↔ std::clamp"])
        self.browser.click(".row", "limit")
        self.assertIn("This is std::clamp (<algorithm>, c++17, requires low <= high).", self.text(".advice"))
        self.assertIn("return std::clamp(value, low, high);", self.text("main"))
        self.assertEqual(self.browser.texts(".command"), [])


class Shop(PageTest):
    @classmethod
    def setUpClass(cls):
        cls.page = sample_page(cls.addClassCleanup, "shop", "shop", "--no-catalogue")

    def open_edited(self, name, **changes):
        """Opens the finding with that function, after changing keys of its first pair."""
        self.open(edited(self.page, lambda data: finding_with(data, name)["pairs"][0].update(changes)))
        self.browser.click(".row", name)

    def test_opens_on_the_ranked_list_and_says_how_it_is_ranked(self):
        expected = []

        def reverse(data):
            data["findings"].reverse()
            finding_with(data, "is_leap")["likely_fix"] = True
            names = {function["id"]: function["name"] for function in data["functions"]}
            expected.extend({names[member] for member in finding["members"]} for finding in data["findings"])

        self.open(edited(self.page, reverse))
        self.assertEqual([set(row.split(" ↔ ")) for row in self.rows()], expected)
        self.assertEqual(self.text("h1"), self.rows()[0])
        self.assertRegex(self.text(".explanation"), "removing the copies would save.*fix that only one copy got")
        self.assertRegex(self.text(".facts"), r"saves complexity \d+ and \d+ lines")
        self.browser.click(".row", "likely fix")
        self.assertIn("looks like a fix", self.text(".advice"))

    def test_folded_findings_are_counted_and_hidden(self):
        def fold(data):
            finding = finding_with(data, "is_leap")
            data["findings"].remove(finding)
            data["folded"] = [{**finding, "folded": "overload", "folded_note": "overloads of one name"}]

        self.open(edited(self.page, fold))
        self.assertNotIn("is_leap", self.text("#list"))
        self.assertIn(f"Findings {len(self.rows())}", self.text("#tabs"))
        self.browser.click(".chip", "Alike on purpose 1")
        self.assertRegex(self.text(".row"), "^.*is_leap.*overloads of one name.*$")

    def test_pasted_functions_that_did_not_run_are_shown_side_by_side(self):
        def paste(data):
            original, copy = function_named(data, "upcase"), function_named(data, "fatal")
            lines = [line.replace("'z'", "'y'") for line in original["exhibit"]["lines"]]
            copy["exhibit"] = {**original["exhibit"], "lines": lines}
            unrun = {"kind": "pasted", "verdict": None, "pairs": [], "reason": "`fatal` exits", "text_similarity": 0.9}
            data["findings"] = [{**data["findings"][0], **unrun, "members": [original["id"], copy["id"]]}]

        self.open(edited(self.page, paste))
        self.assertEqual(self.shown_functions(), ["upcase", "fatal"])
        self.assertIn("90% alike", self.text(".advice"))
        self.assertIn("not run side by side: fatal exits.", self.text(".verdict"))
        self.assertEqual([re.search("'[yz]'", line)[0] for line in self.browser.texts(".changed")], ["'z'", "'y'"])

    def test_a_duplicate_says_when_the_two_agree(self):
        def add_condition(data):
            finding = finding_with(data, "is_leap")
            finding.update(kind="duplicate", agree_when="year < 400", likely_fix=False)
            finding["pairs"][0]["agree_when"] = "year < 400"

        self.open(edited(self.page, add_condition))
        self.browser.click(".row", "same when year < 400")
        for part in (".advice", ".verdict"):
            self.assertIn("behave the same when year < 400", self.text(part))
        self.assertIn("is_leap(", self.text(".callout.bad"))

    def test_a_proof_and_a_swap_are_shown(self):
        self.open_edited("count_flags", proof={"kind": "solver", "bound": "32 turns of each loop"})
        self.assertRegex(self.text(".verdict"), "Proved: a solver.*32 turns of each loop")
        self.open_edited("is_leap", swap="They agree if `a` and `b` are swapped.")
        self.assertIn("They agree if a and b are swapped.", self.text(".callout.bad"))

    def test_a_mapping_that_is_not_obvious_comes_before_the_sources(self):
        for obvious, first in ((True, "SECTION"), (False, "TABLE")):
            self.open_edited("count_flags", mapping={"inputs": [], "outputs": [], "obvious": obvious})
            self.assertEqual(self.browser.evaluate("document.querySelector('#detail :is(table, .source)').tagName"), first)

    def test_a_long_value_is_cut_to_the_part_that_differs(self):
        subject, candidate = (f'"{"a" * 40000} {word} {"😀" * 40000}"' for word in ("left", "right"))
        items = "items = {" + "1, " * 9000 + "2}"
        self.open_edited("is_leap", witness={"input": items, "candidate_input": items, "subject": subject, "candidate": candidate})
        self.assertEqual(self.browser.texts(".call mark"), ["left", "right"])
        self.assertLess(len(self.text(".callout.bad")), 700)
        self.browser.click(".callout.bad .output button", "Show all 80,008 characters")
        self.assertEqual(self.browser.texts(".callout.bad .output .value")[0], subject)

    def test_scores_and_words_are_explained_without_a_mouse(self):
        self.open(self.page)
        self.assertEqual(self.browser.texts(".score-name"), ["Same results", "Same steps", "Same rules"])
        self.assertEqual([text.startswith("Do they") for text in self.browser.texts(".scores .meaning")], [True] * 3)
        self.assertNotRegex(self.browser.evaluate("document.body.innerText"), JARGON)
        badges = set(self.browser.texts(".badge"))
        self.browser.press("?")
        self.assertLessEqual(badges | {"complexity", "score"}, set(self.browser.texts("dialog dt")))
        self.open(self.page, width=400)
        self.browser.click("header button", "Help")
        self.assertIn("Next and previous finding", self.text("dialog"))

    def test_thousands_of_findings_make_few_rows(self):
        def multiply(data):
            function, finding = function_named(data, "is_leap"), finding_with(data, "is_leap")
            data["functions"] += [{**function, "id": f"{n:x}", "name": f"copy{n}"} for n in range(5001)]
            data["findings"] = [{**finding, "members": [f"{n:x}", f"{n + 1:x}"], "pairs": []} for n in range(5000)]

        self.open(edited(self.page, multiply))
        self.assertIn("Findings 5,000", self.text("#tabs"))
        self.assertEqual(len(self.rows()), 100)
        self.browser.click(".more")
        self.assertEqual(len(set(self.rows())), 200)

    def test_a_pair_has_all_its_evidence(self):
        self.open(self.page)
        self.browser.click(".row", "clampQuantity")
        sources = self.text(".source")
        for part in ("int limit(int low, int high, int value) {", "shop/legacy/util.c:13", "shop/src/shop.cpp:14"):
            self.assertIn(part, sources)
        for side in ("subject", "candidate"):
            self.assertIn("return", self.browser.texts(f".source[data-side={side}] .covered .keyword"))
        self.assertEqual(len(self.browser.texts("td .input-1")), 2)
        self.assertEqual(set(self.browser.texts(".lines .input-1")), set(self.browser.texts("td .input-1")))
        self.assertRegex(self.text(".call"), r"limit\(low = ")
        self.browser.click(".pair summary")
        self.browser.wait_for("document.querySelector('svg.graph')")
        self.assertRegex(self.text(".card h2"), r"Rules that they follow: \d+ of \d+ shared")
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('svg.graph:has(.edge):has(.centroid)').length"), 2)

    def test_near_twins_show_their_witness(self):
        self.open(self.page)
        self.browser.click(".row", "is_leap")
        self.assertRegex(self.text(".callout.bad"), r"is_leap\(year = (\d+)\)→0.*hasLeapDay\(year = \1\)→true")
        self.assertIn("Has a bug", self.text(".comment"))

    def test_the_overview_leads_to_findings(self):
        self.open(self.page, "#overview")
        self.assertEqual(self.browser.texts(".matrix th code"), ["shop/legacy/util.c", "shop/src/shop.cpp"])
        count = int(self.browser.texts(".ranking b")[0])
        self.browser.click(".ranking button")
        self.assertEqual(len(self.rows()), count)
        self.assertIn("shop/legacy/util.c ↔ shop/src/shop.cpp", self.text("#places"))

    def test_skipped_functions_have_their_reasons(self):
        self.open(self.page)
        self.browser.click("#tabs a", "Skipped")
        self.browser.click("summary")
        self.browser.wait_for("document.querySelector('details li')")
        self.assertIn("fatal", self.text("details"))
        self.assertIn("What to do: ", self.text("details"))

    def test_light_and_dark(self):
        for scheme in ("light", "dark"):
            self.open(self.page, scheme=scheme)
            self.assertEqual(self.is_dark(), scheme == "dark")
            self.browser.press("t")
            self.assertEqual(self.is_dark(), scheme == "light")
            self.browser.evaluate("localStorage.clear()")


class AwkwardSources(PageTest):
    @classmethod
    def setUpClass(cls):
        cls.project = awkward_project(cls.addClassCleanup)
        cls.page = cls.project.page()

    def setUp(self):
        self.open(self.page)

    def source_of(self, name):
        self.search(name)
        self.browser.press("Enter")
        return self.text(".source")

    def test_markup_stays_text(self):
        self.assertIn(MARKUP, self.source_of("in_markup"))
        self.assertIn("src/<b>&]]>.c:2", self.text(".source"))
        self.browser.click("#tabs a", "Overview")
        self.browser.click("#tabs a", "Skipped")
        self.assertIn(MARKUP, self.text(".failure"))
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('img, code b, .place b').length"), 0)
        self.open(self.project.page("compare", "label", "parity"))
        self.assertIn(MARKUP, self.text(".callout .output"))
        self.assertIn(MARKUP, self.text(".source .string"))
        self.assertEqual(self.browser.evaluate("[document.images.length, document.scripts.length]"), [0, 2])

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
        self.assertIn("abort", self.text("#skipped summary"))
        self.assertNotIn("get1", self.text("body > main"))
        self.browser.click("#tabs a", "Findings")
        self.assertIn("Nothing is known about clones", self.text("#list"))


class UseCases(PageTest):
    def test_debug_opens_on_the_fix(self):
        self.open(debugged_project(self.addCleanup).page())
        self.assertEqual(self.browser.texts("#list h2")[0], "A clone fixes the failing tests")
        self.assertEqual(self.text("h1"), "distance → magnitude")
        self.assertEqual(self.browser.texts(".callout.good td"), ["up", "a = 2, b = 9", "0", "7"])
        self.assertIn("x < y ? y - x", self.text(".source[data-side=candidate]"))
        self.assertNotRegex(self.browser.evaluate("document.body.innerText"), JARGON)

    def test_findings_that_a_baseline_lacks_can_be_shown_alone(self):
        project = Project(self.addCleanup)
        project.copy("shop")
        project.run("detect", "shop", "--write-baseline", "known.json")
        project.write("shop/sums.c", digit_sum("one") + digit_sum("other"))
        self.open(project.page("detect", "shop", "--baseline", "known.json"))
        self.assertGreater(len(self.rows()), 1)
        self.browser.click("#only-new")
        self.assertEqual([set(row.split(" ↔ ")) for row in self.rows()], [{"one", "other"}])

    def test_refactor_opens_on_the_call_to_write(self):
        self.open(sample_page(self.addCleanup, "refactor", "--use-case", "refactor", "refactor"))
        self.assertIn("Replacements", self.browser.texts("#list h2")[0])
        self.assertRegex(self.text(".replacement"), r"^\w+\(\w+, \w+, \w+\)$")

    def test_feature_opens_on_where_it_was_built(self):
        arguments = ["--use-case", "feature", "--subject", "History", "feature/app", "feature/library"]
        self.open(sample_page(self.addCleanup, "feature", *arguments))
        self.assertEqual(self.text("h1"), "series.cpp in library")
        self.browser.click("a.choice", "History::peak")
        self.assertIn("stats::Series::highest", self.text(".source h2"))
        self.browser.click(".row", "History ↔ stats::Series")
        self.assertNotRegex(self.browser.evaluate("document.body.innerText"), JARGON)
        self.browser.click("#tabs a", "Overview")
        self.assertEqual(self.browser.texts(".matrix th code")[:2], ["app", "library"])

    def test_other_pairs_are_shown_on_demand_with_their_missed_branches(self):
        project = Project(self.addCleanup)
        body = "(int x) {{\n  if (x > 9 && x < 3) return 0;\n  return x / {};\n}}\n"
        project.write("src/a.c", "".join(f"int by{n}" + body.format(n) for n in range(2, 18)))
        page = project.page("detect", "src", "--threshold", "0", "--top", "0", "--exhaustive")
        self.open(edited(page, lambda data: data.update(findings=[], folded=[])))
        self.assertIn("There are no findings", self.text("#list"))
        self.browser.click(".chip", "Other pairs")
        self.browser.press("j")
        self.assertEqual(self.browser.texts(".missed .miss"), ["3 of 4 branches"] * 2)
        total = int(self.text("[aria-pressed=true] .faint"))
        self.assertEqual(total, 16 * 15 // 2)
        self.assertLess(len(self.rows()), total)
        while self.browser.texts(".more"):
            self.browser.click(".more")
        self.assertEqual(len(set(self.rows())), total)


if __name__ == "__main__":
    unittest.main()
