#include "report/diff/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace saber::report {

std::vector<ShownDifference> ShownChange::differences() const {
  std::vector<ShownDifference> all = caveats;
  if (witness) all.insert(all.begin(), *witness);
  if (throughCaller) all.push_back(*throughCaller);
  return all;
}

std::string ShownChange::formerly() const {
  const auto& [older, newer] = revisions;
  if (!older || !newer || (older->name == newer->name && older->file == newer->file)) return "";
  return "was" + (older->name == newer->name ? "" : " " + older->name) +
         (older->file == newer->file ? "" : " in " + older->file);
}

std::size_t DiffDocument::count(diff::Status status) const {
  return std::ranges::count(changes, status, &ShownChange::status);
}

std::string DiffDocument::tally() const {
  using enum diff::Status;
  std::vector<std::string> parts;
  for (const diff::Status status : {Changed, Unchecked, Same, Added, Removed}) {
    if (count(status) > 0) parts.push_back(fmt::format("{} {}", withCommas(count(status)), nameOf(status)));
  }
  return parts.empty() ? "no function's code differs" : join(parts, ", ");
}

std::string_view nameOf(diff::Status status) {
  constexpr std::string_view kNames[] = {"changed", "unchecked", "same", "added", "removed"};
  return kNames[indexOf(status)];
}

std::string someOf(const std::vector<std::string>& names) {
  constexpr std::size_t kShown = 5;
  if (names.size() <= kShown + 1) return join(names, ", ");
  return fmt::format("{} and {} more", join(std::span(names).first(kShown), ", "),
                     withCommas(names.size() - kShown));
}

}  // namespace saber::report
