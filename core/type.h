// The C and C++ types of the user's code, as read from debug information. Typedefs are resolved, and
// qualifiers such as `const` are dropped.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/serialize.h"

namespace saber {

// An index into the types of one unit. The first is always void.
enum class TypeId : std::uint32_t { Void = 0 };

enum class TypeKind : std::uint8_t {
  Void,
  Boolean,
  Character,  // char, unsigned char, charN_t and wchar_t (also as C's typedef), but not signed char
  Integer,
  Real,
  Enum,
  Pointer,
  Reference,  // lvalue or rvalue
  Array,      // one dimension; a matrix is an array of arrays
  Record,
  Union,
  Function,
  Other,  // vectors, complex numbers, member pointers: only `name` and `size` are known
};

enum class FieldRole : std::uint8_t { Member, Base, VirtualBase, VtablePointer };

struct Field {
  std::string name;
  TypeId type{};
  std::uint64_t bitOffset = 0;
  std::uint32_t bitWidth = 0;  // 0 unless it is a bit field
  FieldRole role = FieldRole::Member;
  bool isPublic = true;

  std::uint64_t offset() const { return bitOffset / 8; }
  SABER_SERIALIZE(name, type, bitOffset, bitWidth, role, isPublic)
};

struct Enumerator {
  std::string name;
  std::int64_t value = 0;
  SABER_SERIALIZE(name, value)
};

struct Type {
  TypeKind kind = TypeKind::Void;
  // Qualified, with template arguments: "std::vector<int, std::allocator<int> >", "const char *". An unnamed
  // struct has the name of its typedef.
  std::string name;
  // Qualified, with neither template arguments nor libstdc++'s inline namespaces: "std::basic_string".
  std::string templateName;
  std::uint64_t size = 0;
  std::uint32_t alignment = 1;
  bool isSigned = false;

  TypeId target{};  // what is pointed to, the element, or a function's result
  bool targetIsConst = false;
  std::uint64_t count = 0;  // of an array's elements; 0 if unknown

  std::vector<Field> fields;      // without static members
  std::vector<TypeId> arguments;  // a template's type arguments, packs expanded, or a function's parameters
  std::vector<std::int64_t> valueArguments;
  std::vector<Enumerator> enumerators;

  bool declaredOnly = false;
  bool hasConstructors = false;  // the user declared one, other than a copy or move constructor
  bool isAbstract = false;
  SABER_SERIALIZE(kind, name, templateName, size, alignment, isSigned, target, targetIsConst, count, fields,
                  arguments, valueArguments, enumerators, declaredOnly, hasConstructors, isAbstract)
};

}  // namespace saber
