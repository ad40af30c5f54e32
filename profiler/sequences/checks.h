// Writes GoogleTest assertions for generated tests. Given a value or an object in memory, it produces source
// text, such as `EXPECT_EQ(stack.size(), 2u);`, that asserts the current state as far as a test can see it
// through public fields and getters.
#pragma once

#include <string>
#include <vector>

#include "profiler/sequences/api_types.h"
#include "profiler/sequences/literals.h"

namespace saber::profiler::sequences {

struct Check {
  std::string statement;
  bool isDefault = false;                // it only expects zero, null or empty
  std::vector<const Callable*> getters;  // the getters that it calls
};

// A variable in a test that holds an object or points to one.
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
  Checks(execution::Context& context, Literals& literals) : context_(context), literals_(literals) {}

  // Adds checks to `all`. Public fields and pointers are followed to a small depth.
  void ofValue(const std::string& expression, TypeRef type, const std::byte* at, unsigned depth = 0);
  // Adds checks of the object's public fields and of its getters, which it calls.
  void ofObject(const Handle& handle, const ClassInfo& cls, std::byte* at);
  void ofArray(const std::string& name, TypeRef item, const layout::Layout& layout, const std::byte* at,
               std::size_t count);

  std::vector<Check> all;

private:
  void ofGetters(const Handle& handle, const ClassInfo& cls, std::byte* at, bool isNested);
  void ofBitField(const std::string& expression, TypeRef type, const Field& field, const std::byte* record);
  void ofFields(const Handle& handle, TypeRef type, const std::byte* at, unsigned depth);

  execution::Context& context_;
  Literals& literals_;
};

}  // namespace saber::profiler::sequences
