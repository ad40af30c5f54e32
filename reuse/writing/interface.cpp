#include "reuse/writing/interface.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "core/type_traits.h"
#include "instrument/index/flags/arguments.h"
#include "reuse/source/signature.h"

namespace saber::reuse {
namespace {

bool isLibrarys(const Type& type) {
  return type.name.starts_with("std::") || type.name.starts_with("__");
}

// Whether it can be written without the project's headers.
bool isCommon(TypeRef type) {
  if (isIndirect(type)) return isCommon(type.target());
  const auto isCommonArgument = [&](TypeId argument) { return isCommon(type.sibling(argument)); };
  return type->kind < TypeKind::Enum ||
         (isLibrarys(*type) && std::ranges::all_of(type->arguments, isCommonArgument));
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
  // C's own spelling may not be C++: `int a[static 4]`, or a parameter called `new`.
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

Interface::Interface(Sources& sources, const KnownTests& tests, const CodeBase& codeBase)
    : sources_(sources) {
  const Program& program = sources.program;
  std::set<UnitId> units;
  for (const FunctionId id : program.functions()) {
    if (&program.codeBase(id) != &codeBase || tests.isTestCode(id)) continue;
    if (units.insert(program.home(id).unit).second) addNames(program.home(id).unit);
    addFunction(id);
  }
  for (const auto& [name, header] : names_) surface_.names.push_back(name);
  surface_.opaque.assign(opaque_.begin(), opaque_.end());
}

void Interface::addNames(UnitId unit) {
  std::vector<std::string> names;
  for (const Type& type : sources_.program.unit(unit).types) {
    if ((type.kind == TypeKind::Record || type.kind == TypeKind::Enum) && !isLibrarys(type))
      names.push_back(type.name);
  }
  for (const Global& global : sources_.program.unit(unit).globals) {
    if (global.scope == GlobalScope::Program && !global.isConstant) names.push_back(global.name);
  }
  for (const std::string& name : names) {
    if (names_.contains(name) && !opaque_.contains(name)) continue;
    if (const auto defining = sources_.headerDefining(unit, name)) {
      names_.insert_or_assign(name, *defining);
      opaque_.erase(name);
    } else if (const auto declaring = sources_.headerDeclaring(unit, name)) {
      names_.emplace(name, *declaring);
      opaque_.insert(name);
    }
  }
}

void Interface::addFunction(FunctionId id) {
  const Program& program = sources_.program;
  const Function& function = program.function(id);
  const UnitId unit = program.home(id).unit;
  if (function.kind == FunctionKind::Lambda || function.name == "main") return;
  const auto add = [&](std::optional<Header> header, std::string base) {
    const std::string name =
        base.empty() ? function.name : fmt::format("{}::{}", base, lastPart(function.name));
    surface_.functions.push_back({id, std::move(base), header && sources_.isDeprecated(*header, name)});
    functions_.try_emplace(id, std::move(header));
  };
  TypeRef owner = program.type(id, function.owner);
  // The compiler's own constructors are declared nowhere.
  const bool isSpecial =
      function.kind == FunctionKind::Constructor || function.kind == FunctionKind::Destructor;
  const auto header =
      isSpecial ? sources_.headerDefining(unit, owner->name) : sources_.headerDeclaring(unit, function.name);
  const bool isLinkable = !function.isInternal || instrument::isHeader(function.file);
  const auto takesCommon = [&](const Parameter& parameter) {
    return isCommon(program.type(id, parameter.type));
  };
  if (header && function.isPublic && isLinkable) {
    add(header, "");
  } else if (function.kind == FunctionKind::Free && !function.isInternal && !function.name.ends_with('>') &&
             isCommon(program.type(id, function.result)) &&
             std::ranges::all_of(function.parameters, takesCommon) &&
             function.signature.find(function.name + "(") != std::string::npos) {
    add(std::nullopt, "");
  }
  // Only along the first bases, where the object and its base start at one address.
  while (function.kind == FunctionKind::Method && !owner->fields.empty() &&
         owner->fields[0].role == FieldRole::Base && owner->fields[0].bitOffset == 0) {
    owner = program.completed(owner.sibling(owner->fields[0].type));
    if (const auto ofBase =
            sources_.headerDeclaring(unit, fmt::format("{}::{}", owner->name, lastPart(function.name))))
      add(ofBase, owner->name);
  }
}

std::optional<profiler::Access> Interface::accessTo(FunctionId function) const {
  // They were added in order of function: the direct one, then the bases. Factories return the last of those.
  const auto found = std::ranges::equal_range(surface_.functions, function, {}, &profiler::Access::function);
  if (found.empty()) return std::nullopt;
  return found.front().base.empty() ? found.front() : found.back();
}

std::string Interface::whyHidden(FunctionId id) const {
  const Function& function = sources_.program.function(id);
  if (function.kind == FunctionKind::Lambda) return "is a lambda";
  if (function.isInternal) return "is static or in an anonymous namespace";
  return function.isPublic ? "is declared in no header that a test could use" : "is not public";
}

void Interface::provide(TestFile& file, Piece& piece, std::span<const FunctionId> functions,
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
    if (const auto known = names_.find(name); known != names_.end()) piece.headers.push_back(known->second);
  }
}

}  // namespace saber::reuse
