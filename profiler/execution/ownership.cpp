// Finds out who owns memory after a call: what it leaked, what it freed, and whether it returned a new block.
#include "layout/type_layout.h"
#include "profiler/assumed/assumed_state.h"
#include "profiler/execution/harness.h"

namespace saber::profiler::execution {

Call::Ownership Harness::ownershipAfter(std::size_t blocksBefore) const {
  const Program& program = context_.program;
  Call::Ownership ownership;
  std::vector<std::span<const std::byte>> roots = {std::as_bytes(std::span(frame_.cells))};
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    const std::byte* data = frame_.regions[slot].data;
    if (!data || !guards::kRegion.holds(guards::addressOf(data))) continue;
    roots.emplace_back(guards::blockAround(data));
    ownership.freesArgument |= guards::kArena.holds(guards::addressOf(data)) && !roots.back().data();
  }
  if (assumes()) {
    for (const assumed::Cell& cell : context_.state().memory().cells()) {
      if (cell.isOutput() && !cell.block->isFreed) roots.emplace_back(cell.at, cell.size);
    }
    // An outside function may keep what it is given.
    if (!context_.state().calls().answered().empty()) return {};
  }
  ownership.leakedBytes = guards::unreachableBytes(blocksBefore, roots);
  if (function().result != TypeId::Void && program.type(id_, function().result)->kind == TypeKind::Pointer) {
    if (const std::byte* result = layout::loadPointer(frame_.result))
      ownership.result = guards::isNewerThan(blocksBefore, result) ? Call::Ownership::Result::New
                                                                   : Call::Ownership::Result::Borrowed;
  }
  return ownership;
}

}  // namespace saber::profiler::execution
