// Events mark only the starts of blocks and the memory accesses. So the recorder keeps its own call stack,
// and on each event first replays the instructions and returns that must have come before it.
#include "traces/recorder.h"

#include <vector>

#include "traces/dependencies.h"
#include "traces/rank.h"

namespace saber::traces {
namespace {

// Deeper recursion would only repeat what is already in the graph.
constexpr std::size_t kMaxDepth = 256;

bool is(const TraceNode* node, OpcodeClass opcode) {
  return node->role == TraceRole::Plain && node->label == static_cast<Label>(opcode);
}

bool isCall(const TraceNode* node) {
  return is(node, OpcodeClass::Call) ||
         (node->role == TraceRole::Plain && (node->label & kNamedCallLabel) != 0);
}

const TraceNode* entryOf(const TraceNode* node) {
  while (node->role != TraceRole::Entry) --node;
  return node;
}

struct Frame {
  const TraceNode* entry = nullptr;
  const TraceNode* caller = nullptr;  // the call that entered it, or the library call that called it back
  bool calledBack = false;
  const TraceNode* next = nullptr;     // the rest of its block
  const TraceNode* end = nullptr;      //
  const TraceNode* current = nullptr;  // the instruction that may still be running

  void startBlock(const TraceNode* first) {
    next = end = first;
    current = nullptr;
    while (!end++->endsBlock) {
    }
  }
  bool returns() const { return is(end - 1, OpcodeClass::Return); }
  const TraceNode* unfinished() const { return current != nullptr ? current : next; }
};

}  // namespace

class Recorder::State {
public:
  State() { frames_.reserve(kMaxDepth); }

  Dependencies dependencies;

  void block(const TraceNode* first) {
    if (first->role == TraceRole::Entry) return enter(first);
    const TraceNode* entry = entryOf(first);
    while (!frames_.empty() && (top().entry != entry || top().returns())) leave();
    if (frames_.empty()) frames_.push_back({entry});
    runUntil(top().end);
    top().startBlock(first);
  }

  // Returns the instruction that made an access, or null. If `node` is null, that is the library call in
  // progress.
  const TraceNode* accessor(const TraceNode* node) {
    if (node == nullptr) return reach(isCall);
    reach([&](const TraceNode* other) { return other == node; });
    return node;
  }

  void leaveAll() {
    while (!frames_.empty()) leave();
  }

  void clear() {
    frames_.clear();
    dependencies.clear();
  }

private:
  Frame& top() { return frames_.back(); }

  void runUntil(const TraceNode* end) {
    Frame& frame = top();
    for (; frame.next < end; ++frame.next) {
      if (frame.next->role != TraceRole::Plain) continue;
      frame.current = frame.next;
      const bool inCallee = frames_.size() > 1;
      if (!inCallee) line_ = frame.next->line;
      dependencies.execute(frame.next, {frame.next->label, line_, inCallee});
    }
  }

  // A block that does not end in a return was left by an exception, and the rest of it never ran.
  void leave() {
    const Frame frame = top();
    if (frame.returns()) {
      runUntil(frame.end);
      dependencies.link(frame.end - 1, frame.caller);
    }
    frames_.pop_back();
    if (!frames_.empty() && !frame.calledBack) top().current = nullptr;
  }

  // Replays up to and including the first wanted instruction that control can reach without starting a new
  // block.
  template <class Wanted>
  const TraceNode* reach(Wanted wanted) {
    for (std::size_t depth = frames_.size(); depth > 0; --depth) {
      const Frame& frame = frames_[depth - 1];
      // A frame below the top is inside a call. That call is over, unless it is a library call that called
      // back.
      const bool callIsOver = depth < frames_.size() && !frames_[depth].calledBack;
      for (const TraceNode* node = callIsOver ? frame.next : frame.unfinished(); node != frame.end; ++node) {
        if (!wanted(node)) continue;
        while (frames_.size() > depth) leave();
        runUntil(node + 1);
        return node;
      }
      if (!frame.returns()) break;
    }
    return nullptr;
  }

  void enter(const TraceNode* entry) {
    const TraceNode* call = reach([&](const TraceNode* node) {
      return is(node, OpcodeClass::Call) || (isCall(node) && node->label == entry->label);
    });
    if (frames_.size() == kMaxDepth) return dependencies.cut();
    const TraceNode* caller = call != nullptr ? call : reach(isCall);
    frames_.push_back({entry, caller, call == nullptr});
    top().startBlock(entry);
    if (call == nullptr) return;

    // The label must not depend on whether the callee is in the same file.
    dependencies.relabel(call, OpcodeClass::Call);
    const TraceNode* argument = entry + 1;
    for (const std::int32_t distance : call->operands) {
      if (argument == top().end || !is(argument, OpcodeClass::Argument)) break;
      runUntil(argument + 1);
      if (distance != 0) dependencies.link(call + distance, argument);
      ++argument;
    }
  }

  std::vector<Frame> frames_;
  std::uint32_t line_ = 0;  // the current line of the outermost function
};

Recorder::Recorder() : state_(std::make_unique<State>()) {}
Recorder::~Recorder() = default;

void Recorder::block(const TraceNode* first) {
  if (first != nullptr && !state_->dependencies.isCut()) state_->block(first);
}

void Recorder::read(const void* address, std::size_t size, const TraceNode* node) {
  if (state_->dependencies.isCut()) return;
  state_->dependencies.read(reinterpret_cast<std::uintptr_t>(address), size, state_->accessor(node));
}

void Recorder::write(const void* address, std::size_t size, const TraceNode* node) {
  if (state_->dependencies.isCut()) return;
  state_->dependencies.write(reinterpret_cast<std::uintptr_t>(address), size, state_->accessor(node));
}

Graph Recorder::finish() {
  state_->leaveAll();
  Graph graph = state_->dependencies.graph();
  reset();
  rank(graph);
  return graph;
}

void Recorder::reset() {
  state_->clear();
}

}  // namespace saber::traces
