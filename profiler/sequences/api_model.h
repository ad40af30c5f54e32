// The public API of the user's code, as far as a test can name it. For each function it works out how a test
// can pass the arguments. For each class it finds the getters that show an object's state, and the way to
// free an object. Which calls make and take objects is answered by core/operations.h.
#pragma once

#include <deque>
#include <map>

#include "core/operations.h"
#include "profiler/execution/call_plan.h"
#include "profiler/sequences/api_types.h"
#include "profiler/sequences/literals.h"

namespace saber::profiler::sequences {

class ApiModel {
public:
  ApiModel(execution::Context& context, const evidence::ApiSurface& surface, Literals& literals);

  // One entry for each call that a test can write. A virtual method and its overrides share one entry.
  const std::vector<evidence::ApiFunction>& calls() const { return calls_; }
  // The entry of `calls` that stands for this function.
  const evidence::ApiFunction& callFor(const evidence::ApiFunction& api) const;

  // Returns null unless the type is a class that a test can name.
  ClassInfo* classOf(TypeRef type);
  std::deque<ClassInfo>& classes() { return classes_; }
  // The type of the receiver (see core/operations.h). For a virtual call, that is the base class.
  TypeRef receiverOf(const evidence::ApiFunction& api) const;
  // Returns the result type if the function is a getter: it takes one const object and nothing else.
  std::optional<TypeRef> getterResult(const evidence::ApiFunction& api) const;
  // Says how a test assigns a field. If it needs a variable for that, this adds the slot that builds it.
  // Returns nothing if a test cannot assign the field.
  std::optional<ParamPlan> planField(TypeRef type, const std::string& name, execution::SlotList& slots);

  // The next two functions load the user's code into the JIT, so do not use them while that code is running.
  // Says how a test calls the function. For an entry point, it runs the function to learn how long its
  // buffers must be, and allows null pointers. Throws Unsupported if a test cannot call the function.
  const Callable& describe(const evidence::ApiFunction& api, bool isEntry);
  // Finds the class's getters, its destructors and the function that frees it.
  void complete(ClassInfo& cls);

private:
  // A text that is the same for a virtual method and all its overrides.
  std::string overrideKey(const evidence::ApiFunction& api) const;
  Callable& describeWithoutOverrides(const evidence::ApiFunction& api, bool isEntry);
  // Like `describe`, but caches its result, and returns null if a test cannot call the function.
  const Callable* helper(const evidence::ApiFunction& api, bool withoutOverrides = false);

  // api_model_params.cpp
  execution::CallPlan planFor(FunctionId function, bool learnsBuffers);
  // Throws Unsupported if a test cannot make such an argument.
  ParamPlan planParam(TypeRef type, const std::string& name, const execution::Extent& extent);
  void addParams(Callable& callable, const evidence::ApiFunction& api, bool isEntry);

  // api_model_classes.cpp
  void addGetter(ClassInfo& cls, const evidence::ApiFunction& api, TypeRef result);
  void addDestructors(ClassInfo& cls);
  // Finds a free function that releases the object, such as `list_free`.
  void addDestroyer(ClassInfo& cls);

  execution::Context& context_;
  const Program& program_;
  const evidence::ApiSurface& surface_;
  Literals& literals_;
  std::vector<evidence::ApiFunction> calls_;
  std::map<std::string, std::vector<evidence::ApiFunction>> methodsByOverrideKey_;
  std::deque<ClassInfo> classes_;
  std::map<std::string, ClassInfo*, std::less<>> classesByName_;
  std::deque<Callable> callables_;
  std::map<std::tuple<FunctionId, std::string, bool>, const Callable*> helpers_;
};

}  // namespace saber::profiler::sequences
