// Loads the calls that `saber record` stored in the workspace, and serves them to the worker processes that
// run the user's functions: the recorded calls of a function, and recorded objects of a class.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/operations.h"
#include "evidence/recording_source.h"
#include "store/recordings.h"

namespace saber::recording {

// Calls of functions that are no longer in the program are ignored. Safe to use from several threads.
class StoredRecordings final : public evidence::RecordingSource {
public:
  StoredRecordings(const Program& program, const OperationIndex& classes,
                   const store::Recordings& recordings);

  std::vector<evidence::TestCall> callsOf(FunctionId function) override;
  std::vector<evidence::RecordedObject> objectsOf(const std::string& codeBase,
                                                  const std::string& identity) override;

  bool hasCalls() const { return !calls_.empty(); }
  // A hash, for cache keys, of all recorded data that running the function may use, and of the code that the
  // data's function and vtable pointers lead to.
  Hash hashFor(FunctionId function) const;

private:
  // Where an image holds an object.
  struct Location {
    Hash function;
    const Image* image;
    std::uint32_t block;
    std::uint32_t offset;
    bool isAtPublicCall;  // seen at a public function, where the object's invariants hold
  };
  struct Class {
    std::string codeBase;
    std::string identity;
    auto operator<=>(const Class&) const = default;
  };

  void findObjects(FunctionId function, const OperationIndex& classes);
  Hash hashOf(FunctionId function);
  Hash hashCodeBehind(FunctionId function, const Symbol& symbol) const;

  const Program& program_;
  std::map<FunctionId, std::vector<evidence::TestCall>> calls_;
  std::map<Class, std::vector<Location>> locations_;
  std::map<FunctionId, Hash> hashes_;
  std::map<const CodeBase*, Hash> objectHashes_;
  std::map<std::pair<const CodeBase*, std::string>, Hash> symbolHashes_;
};

}  // namespace saber::recording
