#include "profiler/pairs/exhaustion.h"

#include "generation/enumeration.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;

// Two bytes and a flag.
constexpr std::size_t kMostInputs = 1 << 17;
constexpr std::int64_t kMostWork = 40'000'000;  // in units of Call::work

bool dependsOnlyOnArguments(const PairRunner& runner, SideIndex side) {
  const execution::Harness& harness = runner[side].harness;
  const Program& program = harness.context().program;
  const Reach reach = program.reach(harness.id());
  // An enum can hold more values than it names, and a pointer leads to more memory than is generated.
  const auto isPlainNumber = [&](const Parameter& parameter) {
    const TypeKind kind = program.type(harness.id(), parameter.type)->kind;
    return kind == TypeKind::Boolean || kind == TypeKind::Character || kind == TypeKind::Integer;
  };
  return !harness.assumes() && !harness.plan().callsKernel && !harness.function().takesObject() &&
         reach.external.empty() && runner.mapping().inputs.size() == runner[side].inputs.size() &&
         std::ranges::all_of(harness.function().parameters, isPlainNumber) &&
         std::ranges::all_of(reach.globals, [&](GlobalId id) { return program.global(id).isConstant; });
}

bool agreesOn(PairRunner& runner, SideIndex from, const execution::Input& input,
              execution::CallOptions options) {
  const PairResult result = runner.runBoth(from, input, Likeness::None, options);
  // The other function's types cannot hold this input.
  if (!runner.wasRun(otherSide(from))) return runner.run(from).call.trouble == execution::Call::Trouble::None;
  return result == PairResult{PairOutcome::Agreed} || result.outcome == PairOutcome::FailedAlike;
}

}  // namespace

bool agreeOnEveryInput(PairRunner& runner) {
  if (!dependsOnlyOnArguments(runner, 0) || !dependsOnlyOnArguments(runner, 1)) return false;
  for (const SideIndex side : kSides) {
    const Shape& shape = runner[side].harness.shape();
    const std::optional<std::size_t> count = generation::countValues(shape, kMostInputs);
    if (!count) continue;
    execution::Input input;
    std::int64_t work = 0;
    for (std::size_t number = 0; number < *count; ++number) {
      generation::setNthValue(input, shape, number);
      // A function that reads uninitialised memory may agree with the other in one variant by chance.
      if (work > kMostWork || !agreesOn(runner, side, input, {}) ||
          !agreesOn(runner, side, input, {.variant = 1}))
        return false;
      work += 2 * (runner.run(0).call.work + runner.run(1).call.work);
    }
    return true;
  }
  return false;
}

}  // namespace saber::profiler::pairs
