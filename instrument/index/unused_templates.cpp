#include "instrument/index/unused_templates.h"

#include <algorithm>
#include <set>

namespace saber::instrument {
namespace {

constexpr std::string_view kNotInstantiated =
    "is a template that is not instantiated, and saber found no arguments that fit; instantiate it in an "
    "indexed file";

// No real symbol starts like this.
constexpr std::string_view kSymbolPrefix = "template ";

// A file, and the templates to instantiate in it.
struct Assignment {
  IndexedFile* file;
  std::vector<Hash> ids;
};

std::set<Hash> unusedIds(std::span<const IndexedFile> outcomes) {
  std::set<Hash> unused;
  std::set<Hash> used;
  for (const IndexedFile& outcome : outcomes) {
    for (const TemplateFunction& function : outcome.templates)
      (function.isInstantiated ? used : unused).insert(function.id());
  }
  std::erase_if(unused, [&](Hash id) { return used.contains(id); });
  return unused;
}

// Repeatedly chooses the file that sees the most of the remaining templates, so that few files are compiled
// again. Of equal ones it takes that with the fewest headers.
std::vector<Assignment> assignToFiles(std::span<IndexedFile> outcomes) {
  std::vector<Assignment> open;
  for (IndexedFile& outcome : outcomes) {
    Assignment& candidate = open.emplace_back(Assignment{&outcome});
    for (const TemplateFunction& function : outcome.templates) candidate.ids.push_back(function.id());
  }
  std::vector<Assignment> chosen;
  for (std::set<Hash> left = unusedIds(outcomes); !left.empty();) {
    for (Assignment& candidate : open)
      std::erase_if(candidate.ids, [&](Hash id) { return !left.contains(id); });
    chosen.push_back(*std::ranges::max_element(open, {}, [](const Assignment& candidate) {
      return std::pair(candidate.ids.size(), -std::ssize(candidate.file->filesRead));
    }));
    for (const Hash id : chosen.back().ids) left.erase(id);
  }
  return chosen;
}

TemplateRequest requestFor(const Assignment& assignment) {
  const std::set<Hash> wanted(assignment.ids.begin(), assignment.ids.end());
  TemplateRequest request{assignment.ids};
  for (const TemplateFunction& function : assignment.file->templates)
    request.positions = mix(request.positions, wanted.count(function.id()));
  return request;
}

Function uncallableFunction(const TemplateFunction& function) {
  return {.symbol = std::string(kSymbolPrefix) + function.signature,
          .name = function.name,
          .signature = function.signature,
          .file = function.file,
          .line = function.line,
          .endLine = function.endLine,
          .refusal = std::string(kNotInstantiated),
          .codeHash = function.textHash};
}

}  // namespace

bool isUninstantiated(const Function& function) {
  return function.symbol.starts_with(kSymbolPrefix);
}

void addUnusedTemplates(SourceIndexer& indexer, std::span<IndexedFile> outcomes) {
  const std::vector<Assignment> assignments = assignToFiles(outcomes);
  if (assignments.empty()) return;
  std::vector<Compilation> compilations;
  for (const Assignment& assignment : assignments)
    compilations.emplace_back(assignment.file->compilation).templates = requestFor(assignment);
  std::vector<IndexedFile> extended = indexer.index(compilations);
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    if (!extended[i].unit || extended[i].templates.empty()) continue;
    IndexedFile& file = *assignments[i].file;
    file.unit = std::move(extended[i].unit);
    file.templates = std::move(extended[i].templates);
    file.wasCached = file.wasCached && extended[i].wasCached;
  }

  std::set<Hash> left = unusedIds(outcomes);
  for (const Assignment& assignment : assignments) {
    for (const TemplateFunction& function : assignment.file->templates) {
      if (left.erase(function.id()) > 0)
        assignment.file->unit->functions.push_back(uncallableFunction(function));
    }
  }
}

}  // namespace saber::instrument
