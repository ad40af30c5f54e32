#include "analysis/diff/changed_types.h"

#include <algorithm>
#include <set>

#include "core/type_traits.h"

namespace saber::diff {
namespace {

// What matters about a field's type when memory is read as it.
auto storageOf(TypeRef owner, const Field& field) {
  const TypeRef type = owner.sibling(field.type);
  return std::tuple(field.bitOffset, field.bitWidth, type->kind, type->size, type->templateName);
}

LayoutChange compareFields(TypeRef older, TypeRef newer) {
  std::size_t kept = 0;
  for (const Field& before : older->fields) {
    auto after = std::ranges::find(newer->fields, before.name, &Field::name);
    if (after == newer->fields.end() || before.name.empty()) {
      // It was removed, or else renamed in its place.
      after = std::ranges::find(newer->fields, before.bitOffset, &Field::bitOffset);
      if (after == newer->fields.end()) continue;
      if (!after->name.empty() && std::ranges::count(older->fields, after->name, &Field::name) > 0)
        return LayoutChange::Rearranged;
    }
    if (storageOf(older, before) != storageOf(newer, *after)) return LayoutChange::Rearranged;
    // A private field with another name may hold something else.
    kept += before.isPublic || before.name == after->name ? 1 : 0;
  }
  return kept == older->fields.size() && kept == newer->fields.size() ? LayoutChange::None
                                                                      : LayoutChange::Extended;
}

bool isDefinedStruct(const Type& type) {
  return type.kind == TypeKind::Record && !type.declaredOnly && !type.name.empty() &&
         !type.name.starts_with("std::");
}

}  // namespace

ChangedTypes::ChangedTypes(const Program& program) : program_(program) {
  // Unrelated files may each have a struct of one name, so each file is compared with its own old revision. A
  // new file is compared with any.
  std::map<std::string_view, std::map<std::string_view, TypeRef>> older;
  for (const Unit& unit : program.codeBases()[kOld].units) {
    for (std::size_t i = 0; i < unit.types.size(); ++i) {
      if (isDefinedStruct(unit.types[i]))
        older[unit.types[i].name].try_emplace(unit.source, TypeRef{&unit, static_cast<TypeId>(i)});
    }
  }
  for (const Unit& unit : program.codeBases()[kNew].units) {
    std::set<std::string_view> seen;
    for (std::size_t i = 0; i < unit.types.size(); ++i) {
      const Type& type = unit.types[i];
      const auto namesakes = older.find(type.name);
      if (!isDefinedStruct(type) || namesakes == older.end() || !seen.insert(type.name).second) continue;
      auto before = namesakes->second.find(unit.source);
      if (before == namesakes->second.end()) before = namesakes->second.begin();
      const LayoutChange change = compareFields(before->second, {&unit, static_cast<TypeId>(i)});
      if (change != LayoutChange::None) changes_[type.name] = std::max(changes_[type.name], change);
    }
  }
}

ChangedType ChangedTypes::ofOwner(FunctionId id) const {
  const Function& function = program_.function(id);
  return function.takesObject() ? greatestFrom({program_.type(id, function.owner)}, Following::Members)
                                : ChangedType();
}

ChangedType ChangedTypes::handledBy(FunctionId id) const {
  const Function& function = program_.function(id);
  std::vector<TypeRef> types{program_.type(id, function.result)};
  if (function.takesObject()) types.push_back(program_.type(id, function.owner));
  for (const Parameter& parameter : function.parameters) types.push_back(program_.type(id, parameter.type));
  for (const GlobalId global : program_.reach(id).globals)
    types.push_back({&program_.unit(global.unit), program_.global(global).type});
  return greatestFrom(std::move(types), Following::MembersAndPointers);
}

ChangedType ChangedTypes::greatestFrom(std::vector<TypeRef> open, Following following) const {
  ChangedType greatest;
  std::set<TypeRef> seen;
  for (std::size_t next = 0; next < open.size() && !changes_.empty(); ++next) {
    const TypeRef type = program_.completed(open[next]);
    if (!seen.insert(type).second || (isIndirect(type) && following == Following::Members)) continue;
    const auto changed = changes_.find(type->name);
    if (changed != changes_.end() && changed->second > greatest.change)
      greatest = {changed->second, type->name};
    if (type->kind == TypeKind::Function) continue;
    open.push_back(type.target());
    for (const Field& field : type->fields) open.push_back(type.sibling(field.type));
    for (const TypeId argument : type->arguments) open.push_back(type.sibling(argument));
  }
  return greatest;
}

}  // namespace saber::diff
