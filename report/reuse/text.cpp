#include "core/text.h"

#include <fmt/core.h>

#include <set>

#include "report/reuse/reports.h"
#include "report/safe_text.h"

namespace saber::report {
namespace {

std::string shown(const std::filesystem::path& path, const TextStyle& style) {
  const std::string relative = path.lexically_proximate(style.directory);
  return harmless(relative.starts_with("../../") ? path.native() : relative);
}

std::string indented(std::string_view text, std::string_view margin = "    ") {
  std::string lines;
  while (!text.empty()) {
    std::string line(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    std::erase(line, '\r');
    for (std::size_t tab = 0; (tab = line.find('\t')) != std::string::npos;) line.replace(tab, 1, "    ");
    lines += line.empty() ? "\n" : fmt::format("{}{}\n", margin, harmless(line));
  }
  return lines;
}

}  // namespace

std::string recommendationText(const reuse::Recommendations& found, const TextStyle& style) {
  if (found.tests.empty()) {
    return fmt::format(
        "No test was found for a function like {}.\nTests count once their files are indexed; `saber "
        "amplify` writes new ones.\n",
        harmless(found.subject));
  }
  std::string text = fmt::format("Tests of functions like {}\n", harmless(found.subject));
  std::set<std::pair<std::string_view, std::string_view>> contextShown;
  for (int place = 1; const reuse::Recommended& test : found.tests) {
    text += fmt::format("\n{}. {}", place++, harmless(test.test));
    if (!test.file.empty()) text += fmt::format("  {}:{}", shown(test.file, style), test.line);
    if (test.lastRun == reuse::LastRun::Failed) text += "  (failed when it was recorded)";
    text += fmt::format("\n   tests {}, which {}{}\n", harmless(test.target), test.why,
                        test.rule == 0 ? "" : fmt::format(" (rule {})", test.rule));
    if (test.source.empty()) {
      text += test.file.empty() ? "   Only its recording is known.\n"
                                : "   Its file no longer holds it; index again.\n";
      continue;
    }
    std::size_t repeated = 0;
    for (const std::string& part : test.context) {
      contextShown.emplace(test.file, part).second ? void(text += "\n" + indented(part)) : void(++repeated);
    }
    text += "\n" + indented(test.source);
    if (repeated > 0)
      text += fmt::format("\n   It also needs {} shown above.\n", counted(repeated, "declaration"));
  }
  return text;
}

}  // namespace saber::report
