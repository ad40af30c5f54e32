#include "profiler/execution/context.h"

#include "profiler/assumed/assumed_state.h"
#include "profiler/execution/objects.h"
#include "profiler/replay/snapshots.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::execution {
namespace {

class Arena final : public layout::Memory {
public:
  std::byte* allocate(std::size_t size, std::size_t alignment) override {
    return guards::allocate(size, alignment);
  }
  std::size_t readableBytes(const void* address, std::size_t atMost) override {
    return guards::readableBytes(address, atMost);
  }
  std::span<std::byte> blockAround(const void* address) override { return guards::blockAround(address); }
};

Arena theArena;

}  // namespace

layout::Memory& arena() {
  return theArena;
}

Context::Context(const Program& theProgram, jit::Loader& theLoader, evidence::RecordingSource& theRecordings,
                 evidence::InputHints theHints)
    : program(theProgram),
      loader(theLoader),
      recordingSource(theRecordings),
      layouts(theProgram),
      hints(std::move(theHints)),
      snapshots_(std::make_unique<replay::Snapshots>(theProgram, theLoader)),
      objects_(std::make_unique<Objects>(*this, hints.factories)),
      state_(std::make_unique<assumed::AssumedState>(theProgram, theLoader, theArena, hints.comparing)) {
  builtIn_.types = {Type{}, Type{.kind = TypeKind::Character, .name = "unsigned char", .size = 1}};
  bytes_ = &layouts.of({&builtIn_, TypeId{1}});
  text_ = keep(SequenceShape{.element = &bytes_->shape});
}

Context::~Context() = default;

}  // namespace saber::profiler::execution
