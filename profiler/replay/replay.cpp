#include "profiler/replay/replay.h"

#include <cstring>
#include <set>

namespace saber::profiler::replay {
namespace {

// Thunks read and write arguments and results in whole registers.
constexpr std::size_t kPadding = 16;

// Compares a recorded image with live memory, following the pointers in both. The live blocks may have other
// addresses and sizes.
class Matcher {
public:
  explicit Matcher(const Image& image) : image_(image) {}

  void expect(std::uint32_t block, const std::byte* at) {
    if (seen_.emplace(block, at).second) waiting_.emplace_back(block, at);
  }

  bool matches() {
    while (!waiting_.empty()) {
      const auto [number, at] = waiting_.back();
      waiting_.pop_back();
      const ImageBlock& block = image_.blocks[number];
      for (const ByteRun& run : block.runs) {
        if (!matches(run, at + run.offset)) return false;
      }
      for (const ImageLink& link : block.links) {
        if (!follow(link, at + link.offset)) return false;
      }
    }
    return true;
  }

private:
  // Memory that was never written is zero in the recording, but holds the fill byte here.
  static bool matches(const ByteRun& run, const std::byte* at) {
    const std::size_t readable = guards::readableBytes(at, run.size);
    if (readable < run.bytes.size()) return false;
    for (std::size_t i = 0; i < readable; ++i) {
      const auto recorded = static_cast<std::uint8_t>(i < run.bytes.size() ? run.bytes[i] : 0);
      const auto actual = static_cast<std::uint8_t>(at[i]);
      if ((actual & run.mask) != recorded &&
          (recorded != 0 || actual != static_cast<std::uint8_t>(__saber_fill)))
        return false;
    }
    return true;
  }

  bool follow(const ImageLink& link, const std::byte* at) {
    if (link.aim == LinkKind::Unknown) return true;
    const std::byte* pointer = nullptr;
    if (guards::readableBytes(at, sizeof pointer) == sizeof pointer)
      std::memcpy(&pointer, at, sizeof pointer);
    if (pointer != nullptr && link.aim == LinkKind::Block) expect(link.target, pointer - link.addend);
    return pointer != nullptr;
  }

  const Image& image_;
  std::set<std::pair<std::uint32_t, const std::byte*>> seen_;
  std::vector<std::pair<std::uint32_t, const std::byte*>> waiting_;
};

}  // namespace

Replay::Replay(const Program& program, FunctionId id, const RecordedCall& call, SymbolFinder& finder)
    : call_(call), before_(call.before, finder), after_(call.after, finder) {
  const Function& function = program.function(id);
  const auto sizeOf = [&](TypeId type) { return program.completed(program.type(id, type))->size; };
  if (function.takesObject()) sizes_.push_back(sizeof(void*));
  for (const Parameter& parameter : function.parameters) sizes_.push_back(sizeOf(parameter.type));
  sizes_.push_back(sizeOf(function.result));
}

bool Replay::restore(std::int64_t fuel) {
  guards::begin({fuel});
  if (call_.before.roots.size() + 1 != sizes_.size() || !before_.restore(Globals::Restored, blocks_))
    return false;
  arguments_.clear();
  for (std::uint32_t position = 0; position + 1 < sizes_.size(); ++position) {
    const ImageRoot* root = call_.before.root(position);
    if (root == nullptr || root->offset + sizes_[position] > call_.before.blocks[root->block].size)
      return false;
    arguments_.push_back(blocks_[root->block] + root->offset);
  }
  result_ = guards::allocate(sizes_.back() + kPadding);
  return result_ != nullptr;
}

guards::Outcome Replay::run(abi::Thunk thunk) {
  return guards::run([&] { thunk(arguments_.data(), result_); });
}

bool Replay::reproduced(guards::Ending ending) const {
  using enum guards::Ending;
  if (!call_.returned) return ending != Returned && ending != Forbidden && ending != Unresolved;
  if (ending != Returned) return false;

  Matcher matcher(call_.after);
  for (const ImageRoot& root : call_.after.roots) {
    const void* at = root.position < arguments_.size() ? arguments_[root.position] : result_;
    matcher.expect(root.block, static_cast<const std::byte*>(at) - root.offset);
  }
  for (std::uint32_t i = 0; i < call_.after.blocks.size(); ++i) {
    if (after_.global(i) != nullptr) matcher.expect(i, after_.global(i));
  }
  return matcher.matches();
}

}  // namespace saber::profiler::replay
