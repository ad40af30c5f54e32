"""Every format, from the real saber, read by parsers that are not its own."""

import json
import os
import re
import resource
import unittest
import xml.etree.ElementTree as ElementTree
from urllib.parse import unquote_to_bytes

import jsonschema
from project import AWKWARD, CHECKOUT, MARKUP, Project, awkward_project, debugged_project, unrunnable_project

FORMATS = ["text", "json", "xml", "sarif", "html"]
STALE = {"src/deleted.c": "deleted", "src/edited.c": "edited", "src/gone.y": "absent"}
SCHEMA = json.loads((CHECKOUT / "report/result.schema.json").read_text())


def shown(path):
    return os.fsencode(path).decode(errors="backslashreplace")


def data_of(page):
    return json.loads(re.search(r'<script id="data" type="application/json">([^<]*)</script>', page)[1])


def place_of(location):
    physical = location["physicalLocation"]
    return os.fsdecode(unquote_to_bytes(physical["artifactLocation"]["uri"])), physical["region"]["startLine"]


def name_of(alert):
    return alert["locations"][0]["logicalLocations"][0]["fullyQualifiedName"]


def unescaped(message):
    return re.sub(r"\\(.)", r"\1", message).replace("{{", "{").replace("}}", "}")


def closed(schema):
    """The schema leaves room for keys of later versions. This one lets through only those that it describes."""
    if not isinstance(schema, dict):
        return [closed(item) for item in schema] if isinstance(schema, list) else schema
    if "$ref" in schema and "required" in schema:
        base = SCHEMA["$defs"][schema["$ref"].split("/")[-1]]
        schema = {"required": base["required"] + schema["required"], "properties": base["properties"] | schema["properties"]}
    schema = {key: closed(value) for key, value in schema.items()}
    return schema | {"additionalProperties": False} if "required" in schema and "properties" in schema else schema


def check_against_schema(document, kind):
    jsonschema.validate(document, SCHEMA)
    try:
        jsonschema.validate(document, {"$ref": f"#/$defs/{kind}", "$defs": closed(SCHEMA["$defs"])})
    except jsonschema.ValidationError as error:
        raise AssertionError(f"report/result.schema.json is out of date at {list(error.path)}: {error.message}") from None


class AwkwardSources(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.project = awkward_project(cls.addClassCleanup)
        cls.reports = {format: cls.project.output("report", "--format", format) for format in FORMATS}

    def test_text_has_the_right_places(self):
        for name, (file, line, _) in AWKWARD.items():
            self.assertRegex(self.reports["text"], rf"{re.escape(shown(file))}:{line} +unsigned( int)? {name}\(")

    def test_json_has_the_right_places(self):
        result = json.loads(self.reports["json"])
        check_against_schema(result, "detection")
        places = {function["name"]: ("src/" + function["file"], function["line"]) for function in result["functions"]}
        for name, (file, line, _) in AWKWARD.items():
            self.assertEqual(places[name], (shown(file), line))
        self.assertEqual({stale["file"]: stale["state"] for stale in result["stale_files"]}, STALE)

    def test_xml_has_the_right_places(self):
        result = ElementTree.fromstring(self.reports["xml"])
        for name, (file, line, _) in AWKWARD.items():
            function = result.find(f"functions/function[@name='{name}']")
            self.assertEqual(("src/" + function.get("file"), function.get("line")), (shown(file), str(line)))
        self.assertEqual({stale.get("file"): stale.get("state") for stale in result.iter("stale_file")}, STALE)
        self.assertIn(MARKUP, result.find("codebases/codebase/failed_files/failed_file").get("reason"))

    def test_sarif_has_the_right_places(self):
        [run] = json.loads(self.reports["sarif"])["runs"]
        alerts = {name_of(alert): alert for alert in run["results"] if alert["ruleId"] == "same-behaviour"}
        for name, (file, line, _) in AWKWARD.items():
            [location] = alerts[name]["locations"]
            self.assertEqual(place_of(location), (file, line))
            self.assertRegex(location["physicalLocation"]["artifactLocation"]["uri"], r"^[\w/.%-]+$")
            self.assertEqual("stale" in alerts[name]["message"]["text"], file in STALE)
        self.assertEqual(run["originalUriBaseIds"]["SRCROOT"]["uri"], self.project.path.as_uri() + "/")
        notes = [note["message"]["text"] for note in run["invocations"][0]["toolExecutionNotifications"]]
        for subject in [*STALE, "not indexed", "give_up"]:
            self.assertTrue(any(subject in note for note in notes), subject)

    def test_html_has_the_lines_as_they_were_indexed(self):
        functions = {function["name"]: function for function in data_of(self.reports["html"])["functions"]}
        for name, (file, line, _) in AWKWARD.items():
            self.assertEqual((functions[name]["path"], functions[name]["line"]), (shown(file), line))
            exhibit = functions[name]["exhibit"]
            if name == "behind_line":
                self.assertEqual(exhibit["lines"], [])
            else:
                self.assertEqual(exhibit["lines"][line - exhibit["first_line"]], f"unsigned {name}(unsigned x) {{")
                self.assertEqual(exhibit["lines"][-1], "}")

    def test_every_format_warns_of_stale_files(self):
        for format in FORMATS:
            warnings = self.project.run("report", "--format", format).stderr.decode()
            for file in STALE:
                self.assertRegex(warnings, f"{file} was .* stale")

    def test_another_directory_changes_no_path(self):
        elsewhere = ["report", "--workspace", self.project.path / ".saber", "--format"]
        for format in FORMATS[1:]:
            self.assertEqual(self.project.output(*elsewhere, format, cwd=self.project.outside), self.reports[format])
        self.assertIn(" the prójekt/src/bom.c:1 ", self.project.output(*elsewhere, "text", cwd=self.project.outside))

    def test_getters_make_no_noise(self):
        for format in ("text", "sarif"):
            self.assertNotRegex(self.reports[format], r"get\d")
        result = json.loads(self.reports["json"])
        findings = json.dumps([result[key] for key in ("groups", "clones", "near_twins")])
        getters = [function for function in result["functions"] if function["name"].startswith("get")]
        self.assertEqual([function["status"] for function in getters], ["trivial"] * 200)
        self.assertFalse([function for function in getters if function["id"] in findings])

    def test_a_value_stays_text(self):
        pair = {format: self.project.output("compare", "label", "parity", "--format", format) for format in FORMATS}
        check_against_schema(json.loads(pair["json"]), "comparison")
        value = json.loads(pair["json"])["witness"]["subject"]
        self.assertIn(MARKUP, value)
        self.assertIn(value, pair["text"])
        self.assertEqual(ElementTree.fromstring(pair["xml"]).find("witness").get("subject"), value)
        self.assertEqual(data_of(pair["html"])["clones"][0]["witness"]["subject"], value)
        [alert] = json.loads(pair["sarif"])["runs"][0]["results"]
        self.assertIn(value, unescaped(alert["message"]["text"]))
        self.assertEqual(re.findall(r"(?<!\\)\[(\w+)\]\(\d\)", alert["message"]["text"]), ["parity"])

    def test_a_closed_pipe_is_an_error(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for format in FORMATS:
            done = self.project.run("report", "--format", format, stdout=writer, status=2)
            self.assertIn(b"pipe was closed", done.stderr)

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "wb") as full:
            for format in FORMATS:
                done = self.project.run("report", "--format", format, stdout=full, status=2)
                self.assertIn(b"No space left", done.stderr)

    def test_a_write_that_fails_midway_leaves_no_part(self):
        # Above what SQLite writes beside a workspace that it only reads.
        limit = 40_000
        options = {"status": 2, "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))}
        folder = self.project.outside / "small"
        folder.mkdir()
        (folder / "link").symlink_to("report")
        for format in ("json", "xml", "html"):
            self.assertGreater(len(self.reports[format]), limit)
            for name in ("report", "link", "new", None):
                with self.subTest(format=format, name=name):
                    (folder / "report").write_text("the last report")
                    with (folder / "report").open("ab") as redirected:
                        output = ["-o", folder / name] if name else []
                        done = self.project.run("report", "--format", format, *output, stdout=redirected, **options)
                    self.assertRegex(done.stderr, b"cannot write .*File too large")
                    self.assertEqual((folder / "report").read_text(), "the last report")
                    self.assertEqual(sorted(os.listdir(folder)), ["link", "report"])
        self.project.run("report", "-o", folder / "link")
        self.assertTrue((folder / "link").is_symlink())
        self.assertEqual((folder / "report").read_text(), self.reports["text"])


class NothingRunnable(unittest.TestCase):
    def test_every_format_has_status_3_and_the_reason(self):
        project = unrunnable_project(self.addCleanup)
        report = {format: project.output("report", "--format", format, status=3) for format in FORMATS}
        check_against_schema(json.loads(report["json"]), "detection")
        [invocation] = json.loads(report["sarif"])["runs"][0]["invocations"]
        self.assertFalse(invocation["executionSuccessful"])
        for reason in (
            report["text"],
            json.loads(report["json"])["error"],
            ElementTree.fromstring(report["xml"]).get("error"),
            invocation["toolExecutionNotifications"][0]["message"]["text"],
            data_of(report["html"])["error"],
        ):
            self.assertIn("abort", reason)


class Samples(unittest.TestCase):
    def detect(self, sample, *arguments):
        self.project = Project(self.addCleanup)
        self.project.copy(sample)
        self.project.run("detect", *arguments)
        return self.check_formats()

    def check_formats(self):
        """Checks what holds for every result, and gives the messages of its SARIF by rule and function."""
        result = json.loads(self.project.output("report", "--format", "json"))
        check_against_schema(result, "detection")
        self.check_xml(ElementTree.fromstring(self.project.output("report", "--format", "xml")), result)
        return self.check_sarif(json.loads(self.project.output("report", "--format", "sarif")))

    def check_xml(self, element, value):
        def text(scalar):
            return scalar if isinstance(scalar, str) else json.dumps(scalar)

        if isinstance(value, list):
            self.assertEqual(len(element), len(value))
            for child, item in zip(element, value):
                self.check_xml(child, item)
        elif isinstance(value, dict):
            for key, member in value.items():
                if isinstance(member, (list, dict)):
                    self.check_xml(element.find(key), member)
                elif isinstance(member, float):
                    self.assertEqual(float(element.get(key)), member)
                else:
                    self.assertEqual(element.get(key), None if member is None else text(member))
        else:
            self.assertEqual(element.text, text(value))

    def check_sarif(self, log):
        self.assertEqual(log["version"], "2.1.0")
        [run] = log["runs"]
        rules = run["tool"]["driver"]["rules"]
        for rule in rules:
            self.assertTrue(all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help")))
        for alert in run["results"]:
            self.assertEqual(rules[alert["ruleIndex"]]["id"], alert["ruleId"])
            links = {int(id) for id in re.findall(r"(?<!\\)\]\((\d+)\)", alert["message"]["text"])}
            self.assertEqual(links, {location["id"] for location in alert["relatedLocations"]})
            for location in alert["locations"] + alert["relatedLocations"]:
                file, line = place_of(location)
                name = location["logicalLocations"][0]["fullyQualifiedName"].split("::")[-1]
                self.assertIn(name, (self.project.path / file).read_text().splitlines()[line - 1])
        identities = {(alert["ruleId"], *alert["partialFingerprints"].values()) for alert in run["results"]}
        self.assertEqual(len(identities), len(run["results"]))
        return {(alert["ruleId"], name_of(alert)): alert["message"]["text"] for alert in run["results"]}

    def test_baseline(self):
        messages = self.detect("shop", "shop")
        self.assertIn("[shop::clampQuantity](1)", messages["same-behaviour", "limit"])
        self.assertIn("[limit](1)", messages["same-behaviour", "shop::clampQuantity"])
        self.assertRegex(messages["near-twin", "is_leap"], r"is_leap\(year = \d+\) → \w+, but shop::hasLeapDay\(")

        listing = json.loads(self.project.output("list", "--format", "json"))
        check_against_schema(listing, "listing")
        self.check_xml(ElementTree.fromstring(self.project.output("list", "--format", "xml")), listing)

    def test_debug(self):
        self.project = debugged_project(self.addCleanup)
        message = self.check_formats()["fix", "distance"]
        self.assertIn("The outputs of [magnitude](1) fix up.", message)
        self.assertIn("distance(a = 2, b = 9) → 0, but the clone gives 7.", message)

    def test_refactor(self):
        messages = self.detect("refactor", "--use-case", "refactor", "refactor")
        self.assertRegex(messages["replacement", "median_nested"], r"replaced by \[(\w+)\]\(1\) .*?: write \1\(")

    def test_feature(self):
        messages = self.detect("feature", "--use-case", "feature", "--subject", "History", "feature/app", "feature/library")
        self.assertIn("[stats::Series::highest]", messages["same-behaviour", "History::peak"])
        self.assertTrue(all(name.startswith("History::") for _, name in messages))


class Commands(unittest.TestCase):
    def test_schema_prints_a_schema_that_refuses_other_documents(self):
        self.assertEqual(json.loads(Project(self.addCleanup).output("schema")), SCHEMA)
        jsonschema.Draft202012Validator.check_schema(SCHEMA)
        for document in ({}, {"format": 2, "functions": []}, {"format": 1, "functions": [{"id": "x"}]}):
            self.assertFalse(jsonschema.Draft202012Validator(SCHEMA).is_valid(document))

    def test_a_format_that_a_command_lacks_is_refused(self):
        project = Project(self.addCleanup)
        self.assertIn(b"text, json or xml", project.run("list", "--format", "html", status=2).stderr)
        self.assertIn(b"text or json", project.run("index", "--format", "sarif", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
