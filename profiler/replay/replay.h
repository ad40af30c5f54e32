// Makes a recorded call again, on a copy of the very memory that it had.
#pragma once

#include <cstdint>
#include <vector>

#include "core/recording.h"
#include "profiler/replay/linked_image.h"
#include "runtime/guards/guards.h"

namespace saber::profiler {

class Replay {
public:
  // The call must outlive this object.
  Replay(const Program& program, FunctionId function, const RecordedCall& call, SymbolFinder& finder);

  // Begins a call of the guards, and puts the inputs in place. False if they do not fit the function as it
  // now is.
  bool restore(std::int64_t fuel);
  // After `restore`: where each argument lies, counting `this` first.
  const std::vector<void*>& arguments() const { return arguments_; }

  guards::Outcome run(abi::Thunk thunk);
  const std::byte* result() const { return result_; }
  // After `run`: whether it ended as recorded, and with the recorded outputs.
  bool reproduced(guards::Ending ending) const;

private:
  const RecordedCall& call_;
  LinkedImage before_;
  LinkedImage after_;
  std::vector<std::uint64_t> sizes_;  // of the arguments, and then of the result
  std::vector<std::byte*> blocks_;
  std::vector<void*> arguments_;
  std::byte* result_ = nullptr;
};

}  // namespace saber::profiler
