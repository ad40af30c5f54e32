#include "profiler/pairs/seed_inputs.h"

#include "evidence/named_input.h"

namespace saber::profiler::pairs {

using evidence::SidedInput;

std::vector<SidedInput> ordinaryInputs(const PairRunner& runner, std::span<const SidedInput> seeds) {
  std::vector<SidedInput> inputs;
  for (const SidedInput& seed : seeds) {
    if (!seed.input.isList()) {
      inputs.push_back(seed);
      continue;
    }
    const study::PreparedFunction& function = runner[seed.side];
    conversion::PortValues values(function.inputs.size());
    for (std::size_t port = 0; port < values.size(); ++port)
      values[port] = evidence::valueIn(seed.input, function.inputs[port].name);
    if (execution::Input input; function.inputs.assemble(values, function.primary(), input))
      inputs.push_back({seed.side, std::move(input)});
  }
  return inputs;
}

}  // namespace saber::profiler::pairs
