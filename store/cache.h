// What can be computed again. It has a file of its own, so that no fault in it can harm the rest: whatever
// goes wrong is a miss. Safe to use from several threads and processes.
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

// Changes whenever a program or a part of saber is built or installed again.
Hash currentBuild();

class Cache {
public:
  // Touches the file only when first used. Entries of other builds are dropped then.
  Cache(std::filesystem::path file, Hash build) : file_(std::move(file)), build_(build) {}

  std::optional<std::string> find(CacheKind kind, Hash key);
  void put(CacheKind kind, Hash key, std::string_view bytes);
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
