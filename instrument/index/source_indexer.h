// Compiles and describes sources, unless the workspace knows the result.
#pragma once

#include <filesystem>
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

  // One outcome for each, in the same order.
  std::vector<Outcome> index(std::span<const Compilation> compilations);

private:
  Hash keyOf(const Compilation& compilation) const;
  std::optional<Outcome> recall(Hash key);
  void remember(Hash key, const Outcome& outcome);
  Outcome compile(const Compilation& compilation, const std::filesystem::path& bitcode);
  // Read once in a run. 0 if the file is gone.
  Hash digestOf(const std::string& file);

  store::Workspace& workspace_;
  unsigned jobs_;
  Clang clang_;
  std::filesystem::file_time_type started_ = std::filesystem::file_time_type::clock::now();
  std::unordered_map<std::string, Hash> digests_;
  std::set<std::string> newNames_;
  std::mutex mutex_;
};

}  // namespace saber::instrument
