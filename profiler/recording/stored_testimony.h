#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "profiler/evidence/operations.h"
#include "profiler/evidence/testimony.h"
#include "store/recordings.h"

namespace saber::recording {

// The recordings of a workspace, as far as they are of the program's functions. Safe to use from several
// threads.
class StoredTestimony final : public profiler::Testimony {
public:
  StoredTestimony(const Program& program, const profiler::OperationIndex& classes,
                  const store::Recordings& recordings);

  std::vector<profiler::Testified> callsOf(FunctionId function) override;
  std::vector<profiler::RecordedObject> objectsOf(const std::string& codeBase,
                                                  const std::string& identity) override;

  // Covers all of the testimony that running the function may use, and the code that its pointers lead to.
  Hash hashFor(FunctionId function) const;

private:
  // Where an image holds an object.
  struct Sighting {
    Hash function;
    const Image* image;
    std::uint32_t block;
    std::uint32_t offset;
    bool isSettled;  // at a function that outsiders call, so its invariants hold
  };
  struct Class {
    std::string codeBase;
    std::string identity;
    auto operator<=>(const Class&) const = default;
  };

  void findObjects(FunctionId function, const profiler::OperationIndex& classes);
  Hash hashOf(FunctionId function);
  Hash hashCodeBehind(FunctionId function, const Symbol& symbol) const;

  const Program& program_;
  std::map<FunctionId, std::vector<profiler::Testified>> calls_;
  std::map<Class, std::vector<Sighting>> sightings_;
  std::map<FunctionId, Hash> hashes_;
  std::map<const CodeBase*, Hash> objectHashes_;
  std::map<std::pair<const CodeBase*, std::string>, Hash> symbolHashes_;
};

}  // namespace saber::recording
