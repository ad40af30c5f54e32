// Indexes source files in parallel: compiles each with clang and extracts the description of its functions
// and types. The results are cached in the workspace, so a file is skipped if it, its headers and its flags
// are unchanged.
#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "instrument/index/clang.h"
#include "instrument/index/describe.h"

namespace saber::instrument {

class SourceIndexer {
public:
  SourceIndexer(store::Workspace& workspace, unsigned jobs) : workspace_(workspace), jobs_(jobs) {}

  // A new file may hide one of the same name further along the include path, so whatever read a file of that
  // name is compiled again.
  void noteNewFile(const std::filesystem::path& file) { newNames_.insert(file.filename()); }

  // `lookUp` is asked for each compilation that is not in the cache, from several threads.
  using Lookup = std::function<std::optional<IndexedFile>(const Compilation&)>;
  void setSecondCache(Lookup lookUp) { secondCache_ = std::move(lookUp); }

  // Returns one outcome for each compilation, in the same order. A shard of the index stage compiles only its
  // share, and throws store::ShareDone.
  std::vector<IndexedFile> index(std::span<const Compilation> compilations);
  // The outcome, if it is known without compiling. That of a failure lists the files that cause it.
  std::optional<IndexedFile> cached(const Compilation& compilation);
  // Returns the hash of a file's text, or 0 if the file is gone. Each file is read only once.
  Hash digestOf(const std::string& file);

private:
  Hash keyOf(const Compilation& compilation) const;
  std::optional<IndexedFile> recall(Hash key, const Compilation& compilation);
  void remember(const Compilation& compilation, const IndexedFile& outcome);
  std::optional<IndexedFile> fetchShared(const Compilation& compilation);
  void share(const Compilation& compilation, const IndexedFile& outcome);
  IndexedFile compile(const Compilation& compilation, const std::filesystem::path& bitcode);

  store::Workspace& workspace_;
  unsigned jobs_;
  Clang clang_;
  Lookup secondCache_;
  std::filesystem::file_time_type started_ = std::filesystem::file_time_type::clock::now();
  std::unordered_map<std::string, Hash> digests_;
  std::set<std::string> newNames_;
  std::mutex mutex_;
};

}  // namespace saber::instrument
