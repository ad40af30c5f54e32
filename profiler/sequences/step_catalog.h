// Lists every kind of statement that a generated test can contain: a call of a public function, a declaration
// of a struct, an assignment to a public field, or freeing an object. Each class is linked to the statements
// that make or take its objects, so that the fuzzer can chain them into call sequences.
#pragma once

#include <deque>

#include "profiler/sequences/api_model.h"

namespace saber::profiler::sequences {

class StepCatalog {
public:
  // The constructor loads none of the user's code.
  StepCatalog(execution::Context& context, const evidence::ApiSurface& surface, Literals& literals);

  // Finds the ordinary call of this function, as opposed to one added by `addEntry`.
  std::optional<StepKindId> find(const evidence::ApiFunction& api) const;
  // Adds a call of an entry point to the function under test. For a destructor, it adds a step that frees an
  // object of its class.
  StepKindId addEntry(const evidence::ApiFunction& api);

  // Loads the step's code, which ends any call in progress. Returns false if a test cannot perform the step;
  // StepKind::whyNot then gives the reason.
  bool prepare(StepKindId id);
  bool prepare(const CallSequence& sequence);

  const StepKind& operator[](StepKindId id) const { return kinds_[indexOf(id)]; }
  // Returns the shape of `valuesOf(sequence)`.
  Shape shapeOf(const CallSequence& sequence) const;

private:
  StepKindId add(StepKind kind);
  // The first object that the call makes whose class a test can name.
  std::optional<Product> mainProductOf(FunctionId function);
  ClassInfo* givenBy(FunctionId function);
  void addCall(const evidence::ApiFunction& api);
  void addStepsOf(ClassInfo& cls);
  void addSetter(ClassInfo& cls, const Field& field);
  void addGlobals(StepKind& kind);
  const Shape* shapeOf(const ParamPlan& param, bool isOfEntry);

  execution::Context& context_;
  const Program& program_;
  Literals& literals_;
  ApiModel model_;
  std::deque<StepKind> kinds_;
  std::deque<execution::SlotList> fieldSlots_;
};

}  // namespace saber::profiler::sequences
