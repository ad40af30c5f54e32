#include "driver/recording/program_resolver.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/error.h"
#include "core/print.h"
#include "core/text.h"
#include "core/type_traits.h"
#include "driver/recording/call_text.h"
#include "driver/recording/named_places.h"
#include "generation/conform.h"

namespace saber::recording {
namespace {

template <class Named>
auto findNamed(const std::vector<Named>& all, const std::string& name) {
  return std::ranges::find_if(all, [&](const Named& each) { return each.name == name; });
}

}  // namespace

std::string ProgramResolver::summarise(const RecordedCall& call) {
  const auto function = program_.withKey(call.function);
  if (!function) return "";
  const CallText text = describe(program_, layouts_, *function, call);
  return fmt::format("{}({}){}{}", program_.function(*function).name, text.inputs,
                     text.outputs.empty() ? "" : ": ", text.outputs);
}

void ProgramResolver::checkCodeBase(const std::string& name) {
  if (findNamed(program_.codeBases(), name) == program_.codeBases().end())
    throw InputError(fmt::format("there is no code base '{}'; index it under that name first", name));
}

Hash ProgramResolver::findFunction(const std::string& codeBase, const std::string& name) {
  // An id is accepted even if its function is missing now, since it may be indexed again.
  Hash key = 0;
  std::from_chars(name.data(), name.data() + name.size(), key, 16);
  return toHex(key) == name ? key : program_.key(finder_(codeBase + ':' + name));
}

void ProgramResolver::checkWritten(const RecordedCall& call) {
  const auto function = program_.withKey(call.function);
  if (!function) return;
  checkValues(*function, call.inputs, false);
  checkValues(*function, call.outputs, true);
  if (!call.returned && !call.outputs.empty()) throw InputError("a call that does not return has no outputs");

  const Function& described = program_.function(*function);
  for (const NamedPlace& argument : argumentsOf(program_, *function)) {
    const bool isMade = argument.name == NamedValue::kObject && described.kind == FunctionKind::Constructor;
    if (!isMade && findNamed(call.inputs, argument.name) == call.inputs.end())
      throw InputError(fmt::format("{} needs an <input name=\"{}\">", described.signature, argument.name));
  }
}

void ProgramResolver::checkValues(FunctionId id, const std::vector<NamedValue>& values, bool areOutputs) {
  const Function& function = program_.function(id);
  std::vector<NamedPlace> places = argumentsOf(program_, id);
  if (areOutputs) {
    std::erase_if(places, [](const NamedPlace& place) {
      return place.name != NamedValue::kObject && !isIndirect(place.type);
    });
    if (function.result != TypeId::Void)
      places.push_back({NamedValue::kResult, program_.type(id, function.result)});
  }
  for (const GlobalId global : program_.reach(id).globals) {
    const Global& described = program_.global(global);
    if (!described.isConstant)
      places.push_back({described.name, {&program_.unit(global.unit), described.type}});
  }

  for (const NamedValue& named : values) {
    const auto place = findNamed(places, named.name);
    if (place == places.end()) {
      std::vector<std::string> names;
      for (const NamedPlace& each : places) names.push_back(each.name);
      throw InputError(fmt::format("{} has no {} `{}`; it has {}", function.name,
                                   areOutputs ? "output" : "input", named.name,
                                   names.empty() ? "none" : join(names, ", ")));
    }
    if (&*findNamed(values, named.name) != &named)
      throw InputError(fmt::format("`{}` is given twice", named.name));
    if (!fits(named.value, place->type)) {
      throw InputError(fmt::format("`{}` is a {}, which cannot hold {}", named.name, place->type->name,
                                   print(named.value)));
    }
  }
}

bool ProgramResolver::fits(const Value& value, TypeRef type) {
  Value converted;
  if (generation::convert(value, layouts_.of(type).shape, converted)) return true;
  if (type->kind != TypeKind::Pointer) return false;
  const Shape byte{NumberShape{NumberKind::Character, 8, false}};
  const Shape array{SequenceShape{
      .element = type.target()->kind == TypeKind::Void ? &byte : &layouts_.of(type.target()).shape}};
  return value.isNothing() || generation::convert(value, array, converted);
}

}  // namespace saber::recording
