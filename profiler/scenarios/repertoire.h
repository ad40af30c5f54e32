// Works out how a test can call each function of a Surface, and gives those calls a Shape, so that the search
// and the shrinking of inputs serve for scenarios too.
#pragma once

#include <deque>

#include "profiler/execution/plan.h"
#include "profiler/scenarios/cast.h"
#include "profiler/scenarios/literals.h"

namespace saber::profiler {

// The last call of a scenario. Its input has an item for each supply, and then one for each global.
struct Entry {
  struct Setting {
    Supply supply;
    std::byte* address;
  };

  const Callable* callable = nullptr;
  std::vector<Setting> globals;
  const Shape* shape = nullptr;
};

class Repertoire {
public:
  Repertoire(Context& context, const Surface& surface, Literals& literals)
      : context_(context), surface_(surface), literals_(literals) {}

  // Runs user code. Throws Unsupported.
  Entry entry(const Access& access);

private:
  struct Known {
    Class cast;
    bool isDescribed = false;
    std::vector<Access> makers;
    std::vector<Access> steps;
    std::map<unsigned, const Shape*> shapes;  // by depth
  };

  Class* classOf(TypeRef type);
  TypeRef pointee(TypeRef type) const;
  TypeRef madeBy(FunctionId function) const;
  TypeRef receiverOf(const Access& access) const;
  Supply supplyFor(TypeRef type, const std::string& name, const Extent& extent);
  const Callable& describe(const Access& access, const Plan& plan);
  const Callable* helper(const Access& access);
  Known& describe(Class& cast);
  void addDestructors(Class& cast);

  const Shape* shapeOf(const Supply& supply, unsigned depth);
  const Shape* shapeOf(Class& cast, unsigned depth);
  std::optional<Operation> operationOf(const Callable& callable, std::size_t first, unsigned depth);
  bool sometimesSucceeds(Class& cast, const ObjectShape& shape, const Operation& operation, bool isMaker);

  Context& context_;
  const Surface& surface_;
  Literals& literals_;
  std::map<std::string, Known> classes_;
  std::deque<Callable> callables_;
  std::map<std::pair<FunctionId, std::string>, const Callable*> helpers_;
};

}  // namespace saber::profiler
