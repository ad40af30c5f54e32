#include "reuse/patches/replacements.h"

#include <algorithm>
#include <set>

namespace saber::reuse {
namespace {

// Whether `from` reaches `to`, once the chosen patches are applied.
bool reaches(const Program& program, std::span<const Patch> chosen, FunctionId from, FunctionId to) {
  std::set<FunctionId> seen{from};
  for (std::vector<FunctionId> open{from}; !open.empty();) {
    const auto patch = std::ranges::find(chosen, open.back(), &Patch::subject);
    const std::vector<FunctionId> callees =
        patch == chosen.end() ? program.callees(open.back()) : std::vector{patch->candidate};
    open.pop_back();
    std::ranges::copy_if(callees, std::back_inserter(open),
                         [&](FunctionId callee) { return seen.insert(callee).second; });
  }
  return seen.contains(to);
}

}  // namespace

std::vector<Replacement> replacementsFor(Sources& sources, const similarity::TextOf& indexedText,
                                         std::span<const similarity::Clone> clones,
                                         const OptionsFor& optionsFor, unsigned jobs) {
  std::vector<Replacement> replacements;
  std::vector<Patch> patches;
  for (const similarity::Clone& clone : clones) {
    if (const auto* patch =
            std::get_if<Patch>(&replacements.emplace_back(writePatch(sources, indexedText, clone))))
      patches.push_back(*patch);
  }
  const std::vector<std::optional<PatchRejection>> rejections =
      checkPatches(sources, patches, optionsFor, jobs);
  auto next = rejections.begin();
  for (Replacement& replacement : replacements) {
    if (!std::holds_alternative<Patch>(replacement)) continue;
    if (const std::optional<PatchRejection>& rejection = *next++) replacement = *rejection;
  }
  return replacements;
}

std::vector<Patch> bestPatches(const Program& program, std::span<const Replacement> replacements) {
  std::vector<Patch> chosen;
  for (const Replacement& replacement : replacements) {
    const auto* patch = std::get_if<Patch>(&replacement);
    if (patch && std::ranges::count(chosen, patch->subject, &Patch::subject) == 0 &&
        !reaches(program, chosen, patch->candidate, patch->subject))
      chosen.push_back(*patch);
  }
  return chosen;
}

}  // namespace saber::reuse
