#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/error.h"
#include "store/xml_element.h"
#include "store/xml_profiles.h"
#include "store/xml_words.h"

namespace saber::store {
namespace {

using xml::Element;

// Runs `check`, and reports an InputError from it as a fault of the element.
template <class Check>
auto checking(const Element& element, Check check) {
  try {
    return check();
  } catch (const InputError& error) {
    element.fail(error.what());
  }
}

TestCommand readCommand(const Element& element) {
  element.allowAttributes({"directory", "milliseconds"});
  TestCommand command{.directory = element.requiredText("directory"),
                      .milliseconds = element.number("milliseconds", UINT32_MAX, 0)};
  for (const Element& part : element.children({"argument", "variable"})) {
    if (part.name() == "argument") {
      part.allowAttributes({});
      command.arguments.push_back(part.content());
    } else {
      part.allowAttributes({"name"});
      command.environment.emplace_back(part.requiredText("name"), part.content());
    }
  }
  if (command.arguments.empty()) element.fail("<command> needs an <argument>");
  return command;
}

class RecordingReader {
public:
  explicit RecordingReader(ProfileResolver& resolver) : resolver_(resolver) {}

  Recording read(const Element& element) {
    element.allowAttributes({"codebase"});
    recording_.codeBase = element.requiredText("codebase");
    checking(element, [&] { resolver_.checkCodeBase(recording_.codeBase); });
    for (const Element& part : element.children({"command", "test"})) {
      part.name() == "test" ? readTest(part) : void(recording_.command = readCommand(part));
    }
    sortTests(recording_.tests);
    sortCalls(recording_.calls, recording_.tests);
    return std::move(recording_);
  }

private:
  Hash findFunction(const Element& element, const std::string& name) {
    return checking(element, [&] { return resolver_.findFunction(recording_.codeBase, name); });
  }

  void readTest(const Element& element) {
    element.allowAttributes({"name", "program", "framework", "outcome", "less-relevant"});
    RecordedTest test{element.requiredText("name"), element.text("program"),
                      static_cast<Framework>(element.choice("framework", xml::kFrameworks)),
                      static_cast<TestOutcome>(element.choice("outcome", xml::kOutcomes)),
                      element.flag("less-relevant", false)};
    if (!keys_.insert(test.key()).second)
      element.fail(fmt::format("the test '{}' is given twice", test.name));

    std::set<Hash> called;
    std::map<Hash, std::uint64_t> counts;
    for (const Element& part : element.children({"called", "call"})) {
      if (part.name() == "called") {
        for (const std::string& name : part.words()) called.insert(findFunction(part, name));
        continue;
      }
      part.allowAttributes({"function", "ordinal", "returned"});
      const Hash function = findFunction(part, part.requiredText("function"));
      called.insert(function);
      RecordedCall call{function, test.key(), part.number("ordinal", UINT64_MAX, ++counts[function]),
                        part.flag("returned", true)};
      readCall(part, call);
      recording_.calls.push_back(std::move(call));
    }
    test.called.assign(called.begin(), called.end());
    recording_.tests.push_back(std::move(test));
  }

  void readCall(const Element& element, RecordedCall& call) {
    bool hasBefore = false;
    bool hasAfter = false;
    for (const Element& part : element.children({"summary", "input", "output", "before", "after"})) {
      if (part.name() == "before") {
        call.before = xml::readImage(part);
        hasBefore = true;
      } else if (part.name() == "after") {
        call.after = xml::readImage(part);
        hasAfter = true;
      } else if (part.name() != "summary") {
        part.allowAttributes({"name"});
        (part.name() == "input" ? call.inputs : call.outputs)
            .push_back({part.requiredText("name"), xml::readValueIn(part)});
      }
    }
    call.isWritten = !hasBefore && !hasAfter;
    if (call.isWritten) return checking(element, [&] { resolver_.checkWritten(call); });
    if (!call.inputs.empty() || !call.outputs.empty()) {
      element.fail("a call has either <input> and <output>, or <before> and <after>");
    }
    if (!hasBefore || hasAfter != call.returned)
      element.fail("a recorded call needs <before>, and <after> if it returned");
  }

  ProfileResolver& resolver_;
  Recording recording_;
  std::set<Hash> keys_;
};

std::vector<Recording> readDocument(std::string_view text, ProfileResolver& resolver) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
  if (!parsed) throw xml::XmlFault{parsed.offset, fmt::format("malformed XML: {}", parsed.description())};

  const std::vector<Element> roots = Element(document).children({"profiles"});
  if (roots.size() > 1) roots[1].fail("a file holds one <profiles>");
  const Element& root = roots.at(0);
  root.allowAttributes({"format"});
  if (const auto format = root.number("format", UINT32_MAX); format != xml::kFormat) {
    root.fail(fmt::format("the file has format {}, and this saber reads format {}", format, xml::kFormat));
  }
  std::vector<Recording> recordings;
  for (const Element& element : root.children({"recording"}))
    recordings.push_back(RecordingReader(resolver).read(element));
  return recordings;
}

}  // namespace

std::vector<Recording> fromXml(std::string_view text, std::string_view fileName, ProfileResolver& resolver) {
  try {
    return readDocument(text, resolver);
  } catch (const xml::XmlFault& fault) {
    const std::string_view before = text.substr(0, std::max<std::ptrdiff_t>(fault.offset, 0));
    throw InputError(fmt::format("{}:{}: {}; nothing was imported", fileName,
                                 1 + std::count(before.begin(), before.end(), '\n'), fault.message));
  }
}

}  // namespace saber::store
