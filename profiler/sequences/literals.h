// Writes types and values as C++ source code, for use in generated tests: type names, literals, initialisers
// and GoogleTest expectations. The text must compile, unlike that of core/print.h, which is only for people
// to read.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "core/type_traits.h"
#include "evidence/test_generation.h"
#include "profiler/execution/context.h"

namespace saber::profiler::sequences {

// Whether C++ lets a variable or a field have this name.
bool isUsableName(std::string_view word);

class Literals {
public:
  Literals(execution::Context& context, const evidence::ApiSurface& surface)
      : context_(context), surface_(surface) {}

  // From now on, a struct that the API allocates is not written as a literal. It may be only the head of a
  // larger block, so a test should get it from the API.
  void leaveAllocatedStructsToFactories();

  bool canName(const std::string& name) const;
  // Whether a test can name the type and a header shows its fields.
  bool canSeeInto(TypeRef type) const;
  // Whether every value of the type can be written as one expression, or for an array as one initialiser.
  bool canWrite(TypeRef type) const;
  // Whether such an expression can also be compared with `==`.
  bool canCompare(TypeRef type) const;
  // Whether one assertion can check a value of the type: it can be compared, or is a constant C string.
  bool canExpect(TypeRef type) const { return canCompare(type) || formOf(type) == Form::CString; }

  // The functions below add the user's types that they mention to `namesUsed`.
  std::string spell(TypeRef type);
  // Returns a declaration without an initialiser, such as `int grid[2]`.
  std::string declaration(TypeRef type, const std::string& name);
  // Returns an expression that converts implicitly to the type.
  std::string loose(TypeRef type, const Value& value);
  // Returns an expression of exactly that type, which is needed to select an overload.
  std::string exact(TypeRef type, const Value& value);
  // Returns what follows the name in a declaration, such as ` = 3` or `{1, 2}`.
  std::string initialiser(TypeRef type, const Value& value);
  // Returns a braced list, such as `{1, 2}`.
  std::string items(TypeRef item, const Value& list);
  // Returns an assertion that `actual` has this value, or nothing if the value could not be read or is too
  // long for a test.
  std::optional<std::string> expectation(const std::string& actual, TypeRef type, const Value& value);

  std::set<std::string> namesUsed;

private:
  // How a value of a type is written. A View is a class of the user that holds a pointer to text and a
  // length.
  enum class Form : std::uint8_t {
    None,
    Number,
    CString,
    String,
    View,
    Array,
    Sequence,
    Map,
    Tuple,
    Optional,
    Aggregate
  };

  Form formOf(TypeRef type) const;
  std::vector<TypeRef> partsOf(TypeRef type) const;
  // Whether the type and all its parts can be written, and if `compares` is set, also compared.
  bool isWritable(TypeRef type, bool compares, int depth) const;
  std::string number(TypeRef type, const Value& value);
  std::string braces(TypeRef type, const Value& value);

  execution::Context& context_;
  const evidence::ApiSurface& surface_;
  std::set<std::string> allocatedStructs_;
};

// Whether the code allocates with the C library.
bool callsMalloc(const Reach& reach);

std::string stringLiteral(std::string_view bytes);

}  // namespace saber::profiler::sequences
