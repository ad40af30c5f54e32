#include "catalogue/label.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/lines.h"

namespace saber::catalogue {

std::optional<Label> labelIn(std::string_view line) {
  constexpr std::string_view kStart = "// library:";
  line = trimmed(line);
  if (!line.starts_with(kStart)) return std::nullopt;
  std::string_view rest = line.substr(kStart.size());
  const auto nextField = [&] {
    const std::string_view field = rest.substr(0, rest.find(';'));
    rest.remove_prefix(std::min(rest.size(), field.size() + 1));
    return std::string(trimmed(field));
  };
  std::string name = nextField();
  const std::optional<Standard> standard = standardNamed(nextField());
  if (name.empty() || !standard) {
    throw InputError(
        fmt::format("cannot read the label `{}`; write `// library: NAME; STANDARD; HEADER`, with a standard "
                    "such as c, c99, c++, c++17, posix, gnu or builtin",
                    line));
  }
  return Label{std::move(name), *standard, nextField(), nextField()};
}

}  // namespace saber::catalogue
