#include "instrument/index/source_indexer.h"

#include <algorithm>
#include <numeric>

#include "core/wire.h"
#include "host/files.h"
#include "host/limits.h"
#include "host/parallel.h"
#include "host/progress.h"
#include "instrument/index/paths.h"
#include "instrument/index/shared_compilations.h"
#include "instrument/index/watching.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

struct CachedCompilation {
  std::vector<FileRead> filesRead;
  Words droppedFlags;
  Words flags;
  Words dialect;
  std::vector<TemplateFunction> templates;
  std::optional<Unit> unit;
  std::string error;
  SABER_SERIALIZE(filesRead, droppedFlags, flags, dialect, templates, unit, error)
};

Compilation inDialect(Compilation compilation, const Words& dialect) {
  compilation.dialects = {dialect};
  return compilation;
}

// Large files go first, so that no core is still busy with one when the others have finished.
std::vector<std::size_t> largestFirst(std::span<const Compilation> compilations) {
  std::vector<std::uintmax_t> sizes;
  std::error_code ignored;
  for (const Compilation& compilation : compilations)
    sizes.push_back(fs::file_size(compilation.source, ignored));
  std::vector<std::size_t> order(compilations.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](std::size_t index) { return sizes[index]; });
  return order;
}

}  // namespace

std::vector<IndexedFile> SourceIndexer::index(std::span<const Compilation> compilations) {
  std::vector<IndexedFile> outcomes(compilations.size());
  const std::vector<std::size_t> order = largestFirst(compilations);
  const store::Sharing& sharing = workspace_.sharing();
  std::vector<std::size_t> items;
  for (std::size_t item = 0; item < order.size(); ++item) {
    if (!sharing.leavesToOthers(store::Stage::Index, item)) items.push_back(item);
  }
  sharing.putOwnFirst(items);
  const host::ScratchFolder scratch;
  host::Progress progress("Indexing", items.size());
  host::forEach(items.size(), jobs_, [&](std::size_t turn, unsigned lane) {
    const std::size_t item = items[turn];
    const Compilation& compilation = compilations[order[item]];
    IndexedFile& outcome = outcomes[order[item]];
    if (auto known = cached(compilation)) {
      outcome = std::move(*known);
    } else {
      outcome = compile(compilation, scratch / (std::to_string(lane) + ".bc"));
      if (!outcome.filesRead.empty()) remember(compilation, outcome);
    }
    if (!outcome.unit) outcome.filesRead.clear();
    progress.advance();
  });
  if (items.size() < compilations.size()) throw store::ShareDone();
  return outcomes;
}

std::optional<IndexedFile> SourceIndexer::cached(const Compilation& compilation) {
  std::optional<IndexedFile> known = recall(keyOf(compilation), compilation);
  if (known) share(compilation, *known);
  if (!known && secondCache_) known = secondCache_(compilation);
  return known ? known : fetchShared(compilation);
}

std::optional<IndexedFile> SourceIndexer::fetchShared(const Compilation& compilation) {
  if (workspace_.sharedCache() == nullptr) return std::nullopt;
  const auto digest = [this](const std::string& file) { return digestOf(file); };
  std::optional<IndexedFile> known = fetch({workspace_, compilation, clang_.identity(), digest});
  if (known) remember(compilation, *known);
  return known;
}

void SourceIndexer::share(const Compilation& compilation, const IndexedFile& outcome) {
  const auto digest = [this](const std::string& file) { return digestOf(file); };
  if (workspace_.sharedCache() != nullptr)
    publish({workspace_, compilation, clang_.identity(), digest}, outcome);
}

Hash SourceIndexer::keyOf(const Compilation& compilation) const {
  Words words{compilation.source, resolved(compilation.source), compilation.directory};
  for (const Argument& flag : compilation.flags) append(words, flag.words);
  for (const Words& dialect : compilation.dialects) append(words, dialect);
  append(words, compilation.spareIncludeFlags);
  return mix(clang_.identity(), host::digest(wire::encode(words) + wire::encode(compilation.templates.ids)));
}

std::optional<IndexedFile> SourceIndexer::recall(Hash key, const Compilation& compilation) {
  const auto bytes = workspace_.cached(store::CacheKind::Compilation, key);
  if (!bytes) return std::nullopt;
  auto entry = wire::decode<CachedCompilation>(*bytes);
  const auto isOutdated = [this](const FileRead& file) {
    return digestOf(file.path) != file.digest ||
           (!newNames_.empty() && newNames_.contains(fs::path(file.path).filename()));
  };
  if (std::ranges::any_of(entry.filesRead, isOutdated)) return std::nullopt;
  if (entry.unit && !workspace_.hasBitcode(entry.unit->digest)) return std::nullopt;
  return IndexedFile{.source = resolved(compilation.source),
                     .unit = std::move(entry.unit),
                     .error = std::move(entry.error),
                     .wasCached = true,
                     .filesRead = std::move(entry.filesRead),
                     .droppedFlags = std::move(entry.droppedFlags),
                     .flags = std::move(entry.flags),
                     .templates = std::move(entry.templates),
                     .compilation = inDialect(compilation, entry.dialect)};
}

void SourceIndexer::remember(const Compilation& compilation, const IndexedFile& outcome) {
  CachedCompilation entry{.filesRead = outcome.filesRead,
                          .droppedFlags = outcome.droppedFlags,
                          .flags = outcome.flags,
                          .dialect = outcome.compilation.dialects.front(),
                          .templates = outcome.templates,
                          .unit = outcome.unit,
                          .error = outcome.error};
  for (const FileRead& file : entry.filesRead) {
    // Clang may have read other contents than those that were hashed.
    if (changedSince(file.path, started_)) return;
  }
  workspace_.cache(store::CacheKind::Compilation, keyOf(compilation), wire::encode(entry));
  if (!outcome.wasCached) share(compilation, outcome);
}

IndexedFile SourceIndexer::compile(const Compilation& compilation, const fs::path& bitcode) {
  const std::string source = resolved(compilation.source);
  std::error_code ignored;
  if (!fs::exists(compilation.source, ignored)) return {.source = source, .error = "the file does not exist"};
  if (!fs::is_regular_file(compilation.source, ignored))
    return {.source = source, .error = "it is a folder, a pipe or a device"};
  if (fs::file_size(compilation.source, ignored) > host::kSourceLimit.bytes())
    return {.source = source, .error = host::kSourceLimit.refusalOf("it")};
  Compiled compiled = clang_.compile(compilation, bitcode);
  IndexedFile outcome = compiled.error.empty() ? describe(workspace_, bitcode, source, compiled.flags)
                                               : IndexedFile{.source = source, .error = compiled.error};
  // saber-ir may have been killed, so its failure is not blamed on the files.
  if (!outcome.unit && compiled.error.empty()) compiled.filesRead.clear();
  outcome.lacksHeader = compiled.lacksHeader;
  for (const std::string& file : compiled.filesRead) outcome.filesRead.push_back({file, digestOf(file)});
  outcome.droppedFlags = std::move(compiled.droppedFlags);
  outcome.flags = std::move(compiled.flags);
  if (outcome.unit) outcome.templates = std::move(compiled.templates);
  outcome.compilation = inDialect(compilation, compiled.dialect);
  return outcome;
}

Hash SourceIndexer::digestOf(const std::string& file) {
  const std::lock_guard lock(mutex_);
  const auto [entry, isNew] = digests_.try_emplace(file, 0);
  if (isNew) entry->second = digestOfFile(file);
  return entry->second;
}

}  // namespace saber::instrument
