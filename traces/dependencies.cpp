#include "traces/dependencies.h"

#include <algorithm>

#include "core/hash.h"
#include "traces/recorder.h"

namespace saber::traces {
namespace {

// Tables are kept at most half full.
constexpr unsigned kNodeSlotBits = 11;
constexpr unsigned kByteSlotBits = 15;
static_assert(2 * kMaxNodes <= 1U << kNodeSlotBits);
// A node has about three edges; only memory can give it many more.
constexpr std::size_t kMaxEdges = 16 * kMaxNodes;
// Only this many bytes of one access are tracked. The start of a long copy represents the rest.
constexpr std::size_t kMaxBytes = 256;

}  // namespace

Dependencies::IdTable::IdTable(unsigned slotBits) : slots_(std::size_t{1} << slotBits) {
  used_.reserve(slots_.size() / 2);
}

std::size_t Dependencies::IdTable::slotOf(std::uintptr_t key) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = mix(0, key) & mask;
  while (slots_[slot].id != kNone && slots_[slot].key != key) slot = (slot + 1) & mask;
  return slot;
}

bool Dependencies::IdTable::set(std::uintptr_t key, Id id) {
  const std::size_t slot = slotOf(key);
  if (slots_[slot].id == kNone) {
    if (used_.size() == slots_.size() / 2) return false;
    used_.push_back(slot);
  }
  slots_[slot] = {key, id};
  return true;
}

void Dependencies::IdTable::clear() {
  for (const std::uint32_t slot : used_) slots_[slot].id = kNone;
  used_.clear();
}

Dependencies::Dependencies()
    : ids_(kNodeSlotBits), writers_(kByteSlotBits), lastRun_(kMaxNodes), counts_(kMaxNodes * kMaxNodes) {
  nodes_.reserve(kMaxNodes);
  edges_.reserve(kMaxEdges);
}

Dependencies::Id Dependencies::idOf(const TraceNode* instruction) const {
  return ids_.find(reinterpret_cast<std::uintptr_t>(instruction));
}

bool Dependencies::takeStep() {
  if (++steps_ > kMaxSteps) cut();
  return !isCut_;
}

void Dependencies::count(Id from, Id to) {
  if (from == kNone || to == kNone || isCut_) return;
  const std::uint32_t cell = from * kMaxNodes + to;
  if (counts_[cell] == 0) {
    if (edges_.size() == kMaxEdges) return cut();
    edges_.push_back(cell);
  }
  ++counts_[cell];
}

void Dependencies::execute(const TraceNode* instruction, Node shown) {
  if (!takeStep()) return;
  Id id = idOf(instruction);
  if (id == kNone) {
    if (nodes_.size() == kMaxNodes) return cut();
    id = nodes_.size();
    nodes_.push_back(shown);
    lastRun_[id] = 0;
    ids_.set(reinterpret_cast<std::uintptr_t>(instruction), id);
  }

  const auto opcode = static_cast<OpcodeClass>(instruction->label);
  Id merged = kNone;  // a phi takes only one operand: the one computed last
  for (const std::int32_t distance : instruction->operands) {
    const Id producer = distance == 0 ? kNone : idOf(instruction + distance);
    if (producer == kNone) continue;
    if (opcode != OpcodeClass::Merge) {
      count(producer, id);
    } else if (merged == kNone || lastRun_[producer] > lastRun_[merged]) {
      merged = producer;
    }
  }
  count(merged, id);
  count(lastBranch_, id);
  lastRun_[id] = steps_;
  if (opcode == OpcodeClass::Branch) lastBranch_ = id;
}

void Dependencies::link(const TraceNode* from, const TraceNode* to) {
  count(idOf(from), idOf(to));
}

void Dependencies::relabel(const TraceNode* instruction, OpcodeClass opcode) {
  if (const Id id = idOf(instruction); id != kNone) nodes_[id].label = static_cast<Label>(opcode);
}

void Dependencies::read(std::uintptr_t address, std::size_t size, const TraceNode* reader) {
  const Id id = idOf(reader);
  Id previous = kNone;
  for (std::size_t byte = 0; byte < std::min(size, kMaxBytes); ++byte) {
    const Id writer = writers_.find(address + byte);
    // A library call that reads its own writes gets no edge to itself.
    if (writer != previous && writer != id) count(writer, id);
    previous = writer;
  }
}

void Dependencies::write(std::uintptr_t address, std::size_t size, const TraceNode* writer) {
  const Id id = idOf(writer);
  if (id == kNone) return;
  for (std::size_t byte = 0; byte < std::min(size, kMaxBytes); ++byte) {
    if (!writers_.set(address + byte, id)) return cut();
  }
}

Graph Dependencies::graph() const {
  Graph graph{.nodes = nodes_, .isCut = isCut_};
  std::vector<std::uint32_t> cells = edges_;
  std::ranges::sort(cells);
  for (const std::uint32_t cell : cells) {
    graph.edges.push_back(
        {static_cast<Id>(cell / kMaxNodes), static_cast<Id>(cell % kMaxNodes), counts_[cell]});
  }
  return graph;
}

void Dependencies::clear() {
  ids_.clear();
  writers_.clear();
  nodes_.clear();
  for (const std::uint32_t cell : edges_) counts_[cell] = 0;
  edges_.clear();
  lastBranch_ = kNone;
  steps_ = 0;
  isCut_ = false;
}

}  // namespace saber::traces
