// The recorded objects that a worker knows. A Snapshot value names one by the hash of its image, and its tag
// is about how many bytes must be written to restore it.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "core/value.h"
#include "profiler/evidence/testimony.h"
#include "profiler/replay/linked_image.h"

namespace saber::profiler {

class Snapshots {
public:
  Snapshots(const Program& program, Loader& loader) : program_(program), loader_(loader) {}

  // Ends the call in progress, as does using a finder.
  Value add(RecordedObject object);
  SymbolFinder& finderFor(FunctionId function);

  // Null if it was never added.
  const RecordedObject* find(const Value& snapshot) const;
  // Puts a copy into the arena. Null if it was never added, or the arena is full.
  std::byte* restore(const Value& snapshot);

private:
  struct Entry {
    RecordedObject object;
    std::optional<LinkedImage> linked;
  };

  const Program& program_;
  Loader& loader_;
  std::map<FunctionId, SymbolFinder> finders_;
  std::unordered_map<Hash, Entry> entries_;
  std::vector<std::byte*> blocks_;
};

}  // namespace saber::profiler
