// Works out how a test can call each function of a Surface, and how it can look at and free each class.
#pragma once

#include <deque>
#include <map>

#include "profiler/execution/plan.h"
#include "profiler/scenarios/cast.h"
#include "profiler/scenarios/literals.h"

namespace saber::profiler {

class Casting {
public:
  Casting(Context& context, const Surface& surface, Literals& literals);

  // One for each call that a test can write: a virtual method stands for its overrides.
  const std::vector<Access>& calls() const { return calls_; }
  const Access& callFor(const Access& access) const;

  // Null unless a test can name it.
  Class* classOf(TypeRef type);
  std::deque<Class>& classes() { return classes_; }
  // What a pointer, a reference or a smart pointer leads to; otherwise the type itself.
  TypeRef pointee(TypeRef type) const;
  TypeRef madeBy(FunctionId function) const;
  // The type of `this`, or of a C function's first parameter.
  TypeRef receiverOf(const Access& access) const;
  // What it gives, if it takes one object and nothing else, and changes nothing.
  std::optional<TypeRef> observedBy(const Access& access) const;
  // Throws Unsupported.
  Supply supplyFor(TypeRef type, const std::string& name, const Extent& extent);

  // These load code, which ends any call in progress.
  // With `isStudied` the function is run to learn how it uses its buffers. Throws Unsupported.
  const Callable& describe(const Access& access, bool isStudied);
  void complete(Class& cast);

private:
  std::string familyOf(const Access& access) const;
  Plan planFor(FunctionId function, bool isStudied);
  Callable& describeAlone(const Access& access, const Plan& plan);
  void addSupplies(Callable& callable, const Access& access, const Plan& plan);
  // Null if a test cannot call it.
  const Callable* helper(const Access& access, bool isAlone = false);
  void addObserver(Class& cast, const Access& access, TypeRef result);
  void addDestructors(Class& cast);
  void addDestroyer(Class& cast);

  Context& context_;
  const Program& program_;
  const Surface& surface_;
  Literals& literals_;
  std::vector<Access> calls_;
  std::map<std::string, std::vector<Access>> families_;
  std::deque<Class> classes_;
  std::map<std::string, Class*, std::less<>> classesByName_;
  std::deque<Callable> callables_;
  std::map<std::tuple<FunctionId, std::string, bool>, const Callable*> helpers_;
};

}  // namespace saber::profiler
