#include "driver/recording/named_places.h"

#include "core/recording.h"

namespace saber::recording {

std::vector<NamedPlace> argumentsOf(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  std::vector<NamedPlace> places;
  if (function.takesObject()) places.push_back({NamedValue::kObject, program.type(id, function.owner)});
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const Parameter& parameter = function.parameters[i];
    places.push_back({parameter.name.empty() ? "#" + std::to_string(i + 1) : parameter.name,
                      program.type(id, parameter.type)});
  }
  return places;
}

}  // namespace saber::recording
