#include "tests/solver/questions.h"

#include <numeric>
#include <stdexcept>

#include "core/wire.h"
#include "host/installation.h"

namespace saber::testing {
namespace {

template <class Answer>
std::vector<Answer> ask(const solver::Request& request) {
  const host::ScratchFolder folder;
  host::writeFile(folder / "request", wire::encode(request));
  const host::Finished finished =
      host::run({.arguments = {host::installedPart("saber-solver"), folder / "request", folder / "answer"}});
  if (!finished.succeeded())
    throw std::runtime_error("saber-solver gave status " + std::to_string(finished.status) + ": " +
                             finished.errors);
  return wire::decode<std::vector<Answer>>(host::readFile(folder / "answer"));
}

}  // namespace

std::vector<solver::Equivalence> solvePairs(const Snippet& first, const Snippet& second,
                                            const std::vector<NamePair>& names, solver::Effort effort) {
  solver::EquivalenceRequest request{{first.bitcodeFile()}, {second.bitcodeFile()}};
  for (const auto& [one, other] : names) {
    solver::FunctionPair pair{first[one].symbol, second[other].symbol, {}, effort};
    const std::size_t count = std::min(first[one].parameters.size(), second[other].parameters.size());
    for (std::uint32_t i = 0; i < count; ++i) pair.parameters.push_back({i, i});
    request.pairs.push_back(std::move(pair));
  }
  return ask<solver::Equivalence>(request);
}

std::vector<solver::BranchAnswer> solveBranches(const Snippet& snippet, const std::string& name) {
  std::vector<std::uint32_t> branches(snippet[name].branches.size());
  std::iota(branches.begin(), branches.end(), 0);
  return ask<solver::BranchAnswer>(
      solver::BranchRequest{{snippet.bitcodeFile()}, snippet[name].symbol, branches});
}

}  // namespace saber::testing
