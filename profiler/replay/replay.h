// Repeats a function call that was recorded while the user's tests ran. It restores a copy of the memory that
// the call had, runs the function on it in the sandbox, and checks whether the outputs match the recorded
// ones.
#pragma once

#include <cstdint>
#include <vector>

#include "core/recording.h"
#include "profiler/replay/linked_image.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::replay {

class Replay {
public:
  // The call must outlive this object.
  Replay(const Program& program, FunctionId function, const RecordedCall& call, SymbolFinder& finder);

  // Starts a new call under the guards, and restores the inputs. Returns false if they do not fit the
  // function's current signature.
  bool restore(std::int64_t fuel);
  // After `restore`, returns the address of each argument, with `this` first.
  const std::vector<void*>& arguments() const { return arguments_; }

  guards::Outcome run(abi::Thunk thunk);
  const std::byte* result() const { return result_; }
  // After `run`, returns whether the call ended as it did in the recording, with the same outputs.
  bool reproduced(guards::Ending ending) const;

private:
  const RecordedCall& call_;
  LinkedImage before_;
  LinkedImage after_;
  std::vector<std::uint64_t> sizes_;  // the sizes of the arguments, and then of the result
  std::vector<std::byte*> blocks_;
  std::vector<void*> arguments_;
  std::byte* result_ = nullptr;
};

}  // namespace saber::profiler::replay
