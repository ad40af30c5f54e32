// Writes the source code that converts a value of one type to another.
#pragma once

#include <optional>
#include <string>

#include "core/program.h"
#include "instrument/index/flags/arguments.h"

namespace saber::reuse {

struct Expression {
  std::string text;
  TypeRef type;        // never a reference
  std::string length;  // if it points to an array whose length is known, the expression for that
};

bool hasItems(TypeRef type);
std::string spellingOf(TypeRef type);

// The member of a struct, or of the struct that `object` points to. Nothing if it has no such member.
std::optional<Expression> memberOf(const Program& program, const Expression& object, const std::string& name);

// Nothing if saber knows no conversion. One that is returned may still not compile.
std::optional<std::string> converted(const Expression& from, TypeRef to, instrument::Language language);

}  // namespace saber::reuse
