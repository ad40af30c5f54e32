#include "profiler/sequences/solved_calls.h"

#include "evidence/named_input.h"
#include "generation/conform.h"

namespace saber::profiler::sequences {

std::optional<CallSequence> callWith(const Value& namedInput, StepKindId entry, const StepCatalog& catalog,
                                     SequenceMutator& mutator) {
  CallSequence sequence;
  if (!mutator.append(sequence, entry)) return std::nullopt;
  const StepKind& kind = catalog[entry];
  const std::vector<Member>& members = kind.shape->as<RecordShape>()->members;
  const auto set = [&](std::size_t item, evidence::SlotRole role, const std::string& name) {
    const Value* solved = evidence::valueIn(namedInput, {role, name});
    if (Value converted; solved && generation::convert(*solved, *members[item].shape, converted))
      sequence.back().values.items[item] = std::move(converted);
  };
  for (std::size_t i = 0; i < kind.params.size(); ++i) {
    if (kind.params[i].by < ParamPlan::By::OutArray)
      set(i, evidence::SlotRole::Argument, kind.params[i].name);
  }
  for (std::size_t i = 0; i < kind.globals.size(); ++i)
    set(kind.params.size() + i, evidence::SlotRole::Global, kind.globals[i].param.name);
  return sequence;
}

}  // namespace saber::profiler::sequences
