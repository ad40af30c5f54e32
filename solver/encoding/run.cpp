// Passes source parameters to a function's IR arguments, runs it, and collects its result.
#include "solver/encoding/run.h"

#include "solver/encoding/frame.h"
#include "solver/encoding/operations.h"
#include "solver/refusal.h"

namespace saber::solver {
namespace {

constexpr std::uint64_t kLargestResult = 256;

Term passArgument(const llvm::Argument& argument, const ir::ArgumentSource& source,
                  llvm::ArrayRef<Term> parameters, Machine& machine, State& state) {
  using Kind = ir::ArgumentSource::Kind;
  if (source.kind == Kind::ResultAddress) return machine.addressOf(argument);
  const Term parameter = parameters[source.parameter];
  if (argument.hasByValAttr()) {
    require(source.offset == 0, Obstacle::Signature);
    const Term address = machine.addressOf(argument);
    Memory& region = state.regions[machine.regionOf(argument)];
    region = region.write(constantLike(address, 0), parameter);
    return address;
  }
  if (source.kind == Kind::Address) return parameter;
  require(source.stored == argument.getType() || argument.getType()->isIntegerTy(1), Obstacle::Signature);
  const unsigned width = bitsOf(argument.getType(), argument.getParent()->getDataLayout());
  const unsigned start = 8 * source.offset;
  return extract(resize(parameter, std::max(parameter->width, start + width)), start, width);
}

Term resultOf(const llvm::Function& function, const Arrival& returned, const Machine& machine) {
  for (const llvm::Argument& argument : function.args()) {
    if (!argument.hasStructRetAttr()) continue;
    const std::size_t region = machine.regionOf(argument);
    require(machine.sizeOfRegion(region) <= kLargestResult, Obstacle::Signature);
    return returned.state.regions[region].read(machine.terms().constant(64, 0), machine.sizeOfRegion(region));
  }
  return returned.values.empty() ? Term() : returned.values.front();
}

}  // namespace

Run encodeCall(Terms& terms, Addresses& addresses, const Subject& subject, llvm::Function& form,
               llvm::ArrayRef<Term> parameters, const Plan& plan) {
  const ir::CallAbi& abi = subject.signature.abi;
  require(abi.refusal.empty() && abi.resultOffset == 0 && !form.isVarArg(), Obstacle::Signature);
  terms.renewAllowance();
  llvm::Function& body = subject.forms.withClosedLoops(form);
  Machine machine(terms, addresses, subject, plan);
  Frame frame(machine, body, 0);
  Arrival entry{Path(terms), machine.enter(body), {}};
  for (const auto [argument, source] : llvm::zip(body.args(), abi.arguments))
    entry.values.push_back(passArgument(argument, source, parameters, machine, entry.state));

  const std::optional<Arrival> returned = frame.run(std::move(entry));
  Run& run = machine.run();
  run.memory = returned ? returned->state.regions[kSharedRegion] : initialMemory(terms);
  if (returned) {
    run.returns = machine.isRunning(returned->path.condition());
    run.result = resultOf(body, *returned, machine);
  }
  terms.renewAllowance();  // for the formulas that are built from the run
  return std::move(run);
}

}  // namespace saber::solver
