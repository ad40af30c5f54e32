// The assertions that pin what a test can see of a value.
#pragma once

#include <string>
#include <vector>

#include "profiler/scenarios/cast.h"
#include "profiler/scenarios/literals.h"

namespace saber::profiler {

struct Check {
  std::string statement;
  bool isDull = false;                     // on a zero, a null or something empty
  std::vector<const Callable*> observers;  // that it calls
};

// A variable of a test that holds an object or leads to one.
struct Handle {
  enum class Holds : std::uint8_t { Object, Reference, Pointer, SmartPointer };

  std::string name;
  Holds holds = Holds::Object;

  bool isPointer() const { return holds >= Holds::Pointer; }
  std::string object() const { return isPointer() ? "*" + name : name; }
  std::string pointer() const {
    return holds == Holds::Pointer ? name : isPointer() ? name + ".get()" : "&" + name;
  }
  std::string member(std::string_view member) const {
    return name + (isPointer() ? "->" : ".") + std::string(member);
  }
};

class Checks {
public:
  Checks(Context& context, Literals& literals) : context_(context), literals_(literals) {}

  // Follows public fields and pointers a little way.
  void ofValue(const std::string& expression, TypeRef type, const std::byte* at, unsigned depth = 0);
  // Also calls its observers.
  void ofObject(const Handle& handle, const Class& cast, std::byte* at);
  void ofArray(const std::string& name, TypeRef item, const layout::Layout& layout, const std::byte* at,
               std::size_t count);

  std::vector<Check> all;

private:
  void ofObservers(const Handle& handle, const Class& cast, std::byte* at, bool isNested);
  void ofFields(const Handle& handle, TypeRef type, const std::byte* at, unsigned depth);

  Context& context_;
  Literals& literals_;
};

// As a method is named after its object, with its template arguments.
std::string_view memberName(const Function& method);

}  // namespace saber::profiler
