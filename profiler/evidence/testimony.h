// What the user's tests show of a program, as workers get it.
#pragma once

#include <string>
#include <vector>

#include "core/program.h"
#include "core/recording.h"

namespace saber::profiler {

struct Testified {
  RecordedCall call;
  bool isOfFailingTest = false;
  bool isLessRelevant = false;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & call & isOfFailingTest & isLessRelevant;
  }
};

struct RecordedObject {
  Hash function = 0;  // the key of one that had it; the image's symbols are looked up from there
  Image image;        // its one root is the object

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function & image;
  }
};

class Testimony {
public:
  virtual ~Testimony() = default;

  // Those of failing tests first.
  virtual std::vector<Testified> callsOf(FunctionId function) = 0;
  // A few varied objects that passing tests had. `identity` is that of OperationIndex.
  virtual std::vector<RecordedObject> objectsOf(const std::string& codeBase, const std::string& identity) = 0;
};

}  // namespace saber::profiler
