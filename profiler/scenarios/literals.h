// Types and values as C++ source that compiles, unlike core/print.h, which is for reading.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "core/type_traits.h"
#include "profiler/evidence/scenario.h"
#include "profiler/execution/context.h"

namespace saber::profiler {

// Whether C++ lets a variable or a field have this name.
bool isFreeWord(std::string_view word);

class Literals {
public:
  Literals(Context& context, const Surface& surface) : context_(context), surface_(surface) {}

  bool canName(const std::string& name) const;
  bool canSeeInto(TypeRef type) const;
  // Whether every value of the type can be written as one expression.
  bool canWrite(TypeRef type) const;
  // Whether such an expression can also be compared with `==`.
  bool canCompare(TypeRef type) const;

  // Each of these notes the names of the Surface that it uses.
  std::string spell(TypeRef type);
  // An expression that converts to the type.
  std::string loose(TypeRef type, const Value& value);
  // One of just that type, to choose among overloads.
  std::string exact(TypeRef type, const Value& value);
  // What follows the name in a declaration: ` = 3`, `{1, 2}`.
  std::string initialiser(TypeRef type, const Value& value);
  // `{1, 2}`
  std::string items(TypeRef item, const Value& list);
  // A statement. Nothing if the value could not be read, or is too long for a test.
  std::optional<std::string> expectation(const std::string& actual, TypeRef type, const Value& value);

  std::set<std::string> namesUsed;

private:
  enum class Form : std::uint8_t {
    None,
    Number,
    CString,
    String,
    View,
    Sequence,
    Map,
    Tuple,
    Optional,
    Aggregate
  };

  Form formOf(TypeRef type) const;
  std::vector<TypeRef> partsOf(TypeRef type) const;
  bool holds(TypeRef type, bool compares, int depth) const;
  std::string number(TypeRef type, const Value& value);
  std::string braces(TypeRef type, const Value& value);

  Context& context_;
  const Surface& surface_;
};

std::string stringLiteral(std::string_view bytes);

}  // namespace saber::profiler
