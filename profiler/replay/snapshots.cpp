#include "profiler/replay/snapshots.h"

#include "core/wire.h"

namespace saber::profiler::replay {

Value Snapshots::add(evidence::RecordedObject object) {
  // The cost of allocating a block or of writing a run or a pointer, as an equivalent number of bytes
  // written.
  constexpr std::uint32_t kPerPart = 64;
  Value snapshot{ValueKind::Snapshot, 0, hashText(wire::encode(object))};
  for (const ImageBlock& block : object.image.blocks) {
    snapshot.tag += block.size + kPerPart * (1 + block.runs.size() + block.links.size());
  }
  const auto function = program_.withKey(object.function);
  Entry& entry = entries_.try_emplace(snapshot.bits, Entry{std::move(object)}).first->second;
  // Linking is repeated, since it loads the units that the object needs for this job.
  if (function) entry.linked.emplace(entry.object.image, finderFor(*function));
  return snapshot;
}

SymbolFinder& Snapshots::finderFor(FunctionId function) {
  return finders_.try_emplace(function, program_, loader_, function).first->second;
}

const evidence::RecordedObject* Snapshots::find(const Value& snapshot) const {
  const auto entry = entries_.find(snapshot.bits);
  return entry == entries_.end() ? nullptr : &entry->second.object;
}

std::byte* Snapshots::restore(const Value& snapshot) {
  const auto entry = entries_.find(snapshot.bits);
  if (entry == entries_.end() || !entry->second.linked ||
      !entry->second.linked->restore(Globals::AsTheyAre, blocks_)) {
    return nullptr;
  }
  const ImageRoot& root = entry->second.object.image.roots.front();
  return blocks_[root.block] + root.offset;
}

}  // namespace saber::profiler::replay
