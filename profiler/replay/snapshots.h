// Holds objects that were recorded while the user's tests ran, so that copies of them can be passed as inputs
// to other calls. An input refers to such an object by a Value of kind Snapshot. That value holds the hash of
// the recording, and in its tag roughly the number of bytes that must be written to restore it.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "core/value.h"
#include "evidence/recording_source.h"
#include "profiler/replay/linked_image.h"

namespace saber::profiler::replay {

class Snapshots {
public:
  Snapshots(const Program& program, jit::Loader& loader) : program_(program), loader_(loader) {}

  // Adds an object, and returns the value that refers to it. This may load code, as may using a SymbolFinder,
  // and so ends the call in progress.
  Value add(evidence::RecordedObject object);
  SymbolFinder& finderFor(FunctionId function);

  // Returns null if the object was never added.
  const evidence::RecordedObject* find(const Value& snapshot) const;
  // Builds a copy of the object in the arena. Returns null if it was never added, or if the arena is full.
  std::byte* restore(const Value& snapshot);

private:
  struct Entry {
    evidence::RecordedObject object;
    std::optional<LinkedImage> linked;
  };

  const Program& program_;
  jit::Loader& loader_;
  std::map<FunctionId, SymbolFinder> finders_;
  std::unordered_map<Hash, Entry> entries_;
  std::vector<std::byte*> blocks_;
};

}  // namespace saber::profiler::replay
