#include "reuse/writing/testable_api.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/qualified_names.h"
#include "core/text.h"
#include "core/type_traits.h"
#include "instrument/index/flags/arguments.h"

namespace saber::reuse {
namespace {

const DeclaredName* lookUp(const DeclaredNames& declared, std::string_view name) {
  const auto found = declared.find(withoutTemplateArguments(name));
  return found == declared.end() ? nullptr : &found->second;
}

bool isLibraryType(const Type& type) {
  return type.name.starts_with("std::") || type.name.starts_with("__");
}

// Whether a test can name the type without including any of the project's headers.
bool isStandardType(TypeRef type) {
  if (isIndirect(type)) return isStandardType(type.target());
  const auto isStandardArgument = [&](TypeId argument) { return isStandardType(type.sibling(argument)); };
  return type->kind < TypeKind::Enum ||
         (isLibraryType(*type) && std::ranges::all_of(type->arguments, isStandardArgument));
}

Piece prototypeOf(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  Piece piece{.key = std::string(lastPart(function.name))};
  if (function.symbol.starts_with("_Z")) {
    piece.text = function.signature + ";";
    piece.text.replace(piece.text.find(function.name + "("), function.name.size(), piece.key);
    if (!qualifierOf(function.name).empty()) piece.namespaces.emplace_back(qualifierOf(function.name));
    return piece;
  }
  // Builds the prototype from the types, because the C signature may not be valid C++: it can have
  // `int a[static 4]`, or a parameter called `new`.
  const auto spell = [&](TypeId type) {
    std::string name = program.type(id, type)->name;
    if (const std::size_t at = name.find("_Bool"); at != std::string::npos) name.replace(at, 2, "b");
    return name;
  };
  std::vector<std::string> parameters;
  for (const Parameter& parameter : function.parameters) parameters.push_back(spell(parameter.type));
  piece.text = fmt::format("extern \"C\" {} {}({});",
                           function.result == TypeId::Void ? "void" : spell(function.result), function.symbol,
                           join(parameters, ", "));
  return piece;
}

}  // namespace

TestableApi::TestableApi(Sources& sources, const KnownTests& tests, const CodeBase& codeBase, unsigned jobs)
    : sources_(sources) {
  const Program& program = sources.program;
  std::vector<FunctionId> functions;
  std::vector<UnitId> units;
  for (const FunctionId id : program.functions()) {
    if (&program.codeBase(id) != &codeBase || tests.isTestCode(id)) continue;
    functions.push_back(id);
    if (std::ranges::find(units, program.home(id).unit) == units.end())
      units.push_back(program.home(id).unit);
  }
  auto declared = readDeclaredNames(sources, units, jobs);
  for (const UnitId unit : units) addNames(unit, declared[unit]);
  for (const FunctionId id : functions) addFunction(id, declared[program.home(id).unit]);
  for (const auto& [name, declaration] : names_) {
    surface_.names.push_back(name);
    if (!declaration.isComplete) surface_.opaque.push_back(name);
  }
}

void TestableApi::addNames(UnitId unit, const DeclaredNames& declared) {
  std::vector<std::string> names;
  for (const Type& type : sources_.program.unit(unit).types) {
    if ((type.kind == TypeKind::Record || type.kind == TypeKind::Enum) && !isLibraryType(type))
      names.push_back(type.name);
  }
  for (const Global& global : sources_.program.unit(unit).globals) {
    if (global.scope == GlobalScope::Program && !global.isConstant) names.push_back(global.name);
  }
  for (const std::string& name : names) {
    const DeclaredName* found = lookUp(declared, name);
    if (!found) continue;
    DeclaredName& known = names_.try_emplace(name, *found).first->second;
    if (found->isComplete && !known.isComplete) known = *found;
  }
}

void TestableApi::addFunction(FunctionId id, const DeclaredNames& declared) {
  const Program& program = sources_.program;
  const Function& function = program.function(id);
  if (function.kind == FunctionKind::Lambda || function.name == "main") return;
  const auto add = [&](const DeclaredName* declaration, std::string base) {
    surface_.functions.push_back({id, std::move(base), declaration && declaration->isDeprecated});
    functions_.try_emplace(id, declaration ? std::optional(declaration->header) : std::nullopt);
  };
  TypeRef owner = program.type(id, function.owner);
  const DeclaredName* own = lookUp(declared, function.name);
  // A constructor or destructor that the compiler generates has no declaration, so that of its class is used.
  const bool isSpecial =
      function.kind == FunctionKind::Constructor || function.kind == FunctionKind::Destructor;
  if (const DeclaredName* type = lookUp(declared, owner->name); !own && isSpecial && type && type->isComplete)
    own = type;
  const bool isLinkable = !function.isInternal || instrument::isHeader(function.file);
  const auto hasStandardType = [&](const Parameter& parameter) {
    return isStandardType(program.type(id, parameter.type));
  };
  if (own && function.isPublic && isLinkable) {
    add(own, "");
  } else if (function.kind == FunctionKind::Free && !function.isInternal && !function.name.ends_with('>') &&
             isStandardType(program.type(id, function.result)) &&
             std::ranges::all_of(function.parameters, hasStandardType) &&
             function.signature.find(function.name + "(") != std::string::npos) {
    add(nullptr, "");
  }
  // Follows only first base classes, because those have the same address as the object.
  while (function.kind == FunctionKind::Method && !owner->fields.empty() &&
         owner->fields[0].role == FieldRole::Base && owner->fields[0].bitOffset == 0) {
    owner = program.completed(owner.sibling(owner->fields[0].type));
    if (const DeclaredName* ofBase =
            lookUp(declared, fmt::format("{}::{}", owner->name, lastPart(function.name))))
      add(ofBase, owner->name);
  }
}

std::optional<evidence::ApiFunction> TestableApi::accessTo(FunctionId function) const {
  // The entries are sorted by function: the direct access first, then those through base classes. The last
  // base is the most general, and so is the type that factories usually return.
  const auto found =
      std::ranges::equal_range(surface_.functions, function, {}, &evidence::ApiFunction::function);
  if (found.empty()) return std::nullopt;
  return found.front().base.empty() ? found.front() : found.back();
}

std::string TestableApi::whyHidden(FunctionId id) const {
  const Function& function = sources_.program.function(id);
  if (function.kind == FunctionKind::Lambda) return "is a lambda";
  if (function.isInternal) return "is static or in an anonymous namespace";
  return function.isPublic ? "is declared in no header that a test could use" : "is not public";
}

void TestableApi::provide(TestFile& file, Piece& piece, std::span<const FunctionId> functions,
                          std::span<const std::string> names) const {
  for (const FunctionId id : functions) {
    const auto known = functions_.find(id);
    piece.functions.push_back(id);
    if (known == functions_.end()) continue;
    if (known->second) {
      piece.headers.push_back(*known->second);
    } else if (Piece prototype = prototypeOf(sources_.program, id);
               std::ranges::count(file.pieces, prototype.text, &Piece::text) == 0) {
      file.pieces.insert(file.pieces.begin(), std::move(prototype));
    }
  }
  for (const std::string& name : names) {
    if (const auto known = names_.find(name); known != names_.end())
      piece.headers.push_back(known->second.header);
  }
}

}  // namespace saber::reuse
