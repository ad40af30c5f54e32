// A persistent key-value cache for results that saber can compute again, such as compiled objects and
// comparisons of functions. It is a separate SQLite file, so that damage to it cannot harm the rest of the
// workspace, and any error counts as a cache miss. It is safe to use from several threads and processes.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "core/function_ref.h"
#include "store/database.h"
#include "store/workspace.h"

namespace saber::store {

// Identifies this build of saber. It changes whenever any of saber's programs or libraries is rebuilt or
// reinstalled.
Hash currentBuild();

class Cache {
public:
  // The file is opened on first use. Entries that other builds of saber wrote are dropped then.
  Cache(std::filesystem::path file, Hash build) : file_(std::move(file)), build_(build) {}

  std::optional<std::string> find(CacheKind kind, Hash key);
  void put(CacheKind kind, Hash key, std::string_view bytes);
  void copyTo(const std::filesystem::path& newFile);
  // The next use opens the file again, or makes a new one.
  void close();

private:
  void open();
  void attempt(FunctionRef<void()> work);
  Hash slot(CacheKind kind, Hash key) const;

  std::filesystem::path file_;
  Hash build_;
  std::optional<Database> database_;
  std::mutex mutex_;
};

}  // namespace saber::store
