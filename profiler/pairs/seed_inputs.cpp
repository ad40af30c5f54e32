#include "profiler/pairs/seed_inputs.h"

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
    if (execution::Input input; function.inputs.assembleNamed(seed.input, function.primary(), input))
      inputs.push_back({seed.side, std::move(input)});
  }
  return inputs;
}

}  // namespace saber::profiler::pairs
