#include <nlohmann/json.hpp>

#include "report/reuse/reports.h"
#include "report/safe_text.h"

namespace saber::report {
namespace {

using Json = nlohmann::ordered_json;

// Rises when a key goes or changes its meaning, not when one is added.
constexpr int kFormat = 1;

template <class Items, class Convert>
Json arrayOf(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

Json textOrNull(const std::string& text) {
  return text.empty() ? Json() : Json(validUtf8(text));
}

}  // namespace

std::string recommendationJson(const reuse::Recommendations& found) {
  const auto entry = [](const reuse::Recommended& test) {
    return Json{
        {"test", validUtf8(test.test)},
        {"target", validUtf8(test.target)},
        {"rule", test.rule == 0 ? Json("behaviour") : Json(test.rule)},
        {"why", test.why},
        {"file", textOrNull(test.file)},
        {"line", test.line},
        {"passed",
         test.lastRun == reuse::LastRun::Unknown ? Json() : Json(test.lastRun == reuse::LastRun::Passed)},
        {"source", textOrNull(test.source)},
        {"context", arrayOf(test.context, validUtf8)}};
  };
  return Json{{"format", kFormat},
              {"function", validUtf8(found.subject)},
              {"tests", arrayOf(found.tests, entry)},
              {"stats", {{"seconds", found.seconds}}}}
             .dump(2) +
         "\n";
}

}  // namespace saber::report
