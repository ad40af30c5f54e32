// The interface through which a worker (the sandboxed process that runs the user's functions) gets the calls
// and objects that `saber record` captured while the user's own tests ran. They serve as realistic inputs.
#pragma once

#include <string>
#include <vector>

#include "core/program.h"
#include "core/recording.h"

namespace saber::evidence {

struct TestCall {
  RecordedCall call;
  bool isOfFailingTest = false;
  bool isLessRelevant = false;
  SABER_SERIALIZE(call, isOfFailingTest, isLessRelevant)
};

struct RecordedObject {
  // The key of a function that was called with the object. The image's symbols are looked up from there.
  Hash function = 0;
  Image image;  // a copy of the object's memory; its only root is the object
  SABER_SERIALIZE(function, image)
};

class RecordingSource {
public:
  virtual ~RecordingSource() = default;

  // The recorded calls of a function, with those of failing tests first.
  virtual std::vector<TestCall> callsOf(FunctionId function) = 0;
  // A few varied objects of one class, from passing tests. `identity` names the class as OperationIndex does.
  virtual std::vector<RecordedObject> objectsOf(const std::string& codeBase, const std::string& identity) = 0;
};

}  // namespace saber::evidence
