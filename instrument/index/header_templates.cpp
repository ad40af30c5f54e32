#include "instrument/index/header_templates.h"

#include <algorithm>
#include <regex>

#include "core/hash.h"
#include "core/lines.h"
#include "host/files.h"
#include "host/limits.h"
#include "instrument/index/flags/arguments.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

// No value is guessed. A line that needs one is left out, unless the value is only a part of a string.
std::string unconfigured(const std::string& text) {
  constexpr std::size_t kExamined = 1000;  // std::regex overflows the stack on a long line
  static const std::regex kSwitch(R"(^\s*#\s*cmakedefine01\s+(\w+).*)");
  static const std::regex kCondition(R"(^\s*#\s*(if|elif)\w*\W.*(@\w+@|\$\{\w+\}).*\s*)");
  static const std::regex kNeedsValue(R"(^\s*#\s*(cmakedefine|mesondefine)|^[^"]*(@\w+@|\$\{\w+\}))");
  std::string header;
  for (const std::string_view original : splitLines(text)) {
    const std::string start(original.substr(0, kExamined));
    const std::string changed =
        std::regex_replace(std::regex_replace(start, kSwitch, "#define $1 0"), kCondition, "#$1 0");
    if (!std::regex_search(changed, kNeedsValue)) header += changed == start ? original : changed;
    header += '\n';
  }
  return header;
}

}  // namespace

void HeaderTemplates::offer(const fs::path& file) {
  fs::path header = file.filename();
  while (header.extension() == ".in" || header.extension() == ".cmake") header = header.stem();
  std::error_code ignored;
  if (header != file.filename() && isHeader(header) &&
      fs::file_size(file, ignored) <= host::kSourceLimit.bytes())
    byHeaderName_.emplace(header, file);
}

Words HeaderTemplates::provide(const fs::path& included) const {
  const auto found = byHeaderName_.find(included.filename());
  const bool hasTemplate = found != byHeaderName_.end();
  if ((!hasTemplate && included != "config.h") || included.is_absolute() ||
      std::ranges::count(included, fs::path("..")) > 0)
    return {};
  // A template may include the headers of the others.
  std::map<std::string, std::string> texts;
  for (const auto& [name, file] : byHeaderName_) texts[name] = host::readFile(file);
  texts.emplace(included, texts[included.filename()]);
  // Each code base and each revision may have other templates of these names.
  Hash hash = 0;
  for (const auto& [name, text] : texts) hash = hashText(text, hashText(name, hash));
  const fs::path folder = folder_ / toHex(hash);
  for (const auto& [name, text] : texts) {
    if (!fs::exists(folder / name)) host::writeFile(folder / name, unconfigured(text));
  }
  Words flags{"-idirafter", folder};
  if (hasTemplate) append(flags, {"-idirafter", found->second.parent_path()});
  return flags;
}

}  // namespace saber::instrument
