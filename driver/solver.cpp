#include "driver/solver.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "driver/job_log.h"
#include "host/installation.h"
#include "host/parallel.h"
#include "host/process.h"
#include "host/progress.h"

namespace saber::driver {
namespace {

// The solver counts its own work, and normally stops within a few seconds. This is for when Z3 overruns.
constexpr std::chrono::milliseconds kTimeLimit = std::chrono::seconds(60);

// Covers the types of the result, the object and the parameters, and all that those are made of or point to.
Hash hashOfTypes(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  std::vector<TypeId> types;
  std::map<TypeId, std::size_t> positions;
  Hash hash = 0;
  const auto add = [&](TypeId type) {
    const auto [entry, isNew] = positions.try_emplace(type, types.size());
    if (isNew) types.push_back(type);
    hash = mix(hash, entry->second);
  };
  add(function.result);
  add(function.owner);
  for (const Parameter& parameter : function.parameters) add(parameter.type);
  for (std::size_t i = 0; i < types.size(); ++i) {
    const Type& type = *program.type(id, types[i]);
    hash = hashText(wire::encode(type.enumerators), hashText(type.name, hash));
    hash = mix(mix(mix(mix(hash, indexOf(type.kind)), type.size), type.isSigned), type.targetIsConst);
    add(type.target);
    for (const Field& field : type.fields) {
      hash = mix(mix(hashText(field.name, hash), field.bitOffset), field.bitWidth);
      add(field.type);
    }
  }
  return hash;
}

}  // namespace

Hash Solver::keyOf(FunctionId function) const {
  const Hash code = mix(keys_.of(function), program_.dependencyHash(function));
  return mix(hashText(program_.function(function).signature, code), hashOfTypes(program_, function));
}

std::optional<std::string> Solver::cachedOr(Hash key, FunctionRef<std::optional<std::string>()> solve) {
  if (auto cached = workspace_.cached(store::CacheKind::Solution, key, cacheScope_)) return cached;
  std::optional<std::string> answer = solve();
  // The process may have been killed, so a failure is not cached.
  if (answer) {
    workspace_.cache(store::CacheKind::Solution, key, *answer, cacheScope_);
  } else {
    hasLostJobs_ = true;
  }
  return answer;
}

solver::ModulePaths Solver::namesOf(const Units& units) const {
  solver::ModulePaths names;
  for (const UnitId unit : units)
    names.push_back(toHex(workspace_.bitcodeDigest(program_.unit(unit).digest)));
  return names;
}

void Solver::writeFilesOf(const Units& units) {
  const std::lock_guard lock(writing_);
  if (!folder_) folder_.emplace();
  for (const UnitId unit : units) {
    const std::filesystem::path file = *folder_ / namesOf({unit}).front();
    if (!std::filesystem::exists(file)) host::writeFile(file, workspace_.bitcode(program_.unit(unit).digest));
  }
}

std::optional<std::string> Solver::ask(const solver::Request& request, std::span<const Units> units,
                                       const std::string& subject) {
  auto limit = kTimeLimit;
  if (budget_.deadline) {
    const auto left = *budget_.deadline - host::Budget::Clock::now();
    limit = std::min(limit, std::chrono::duration_cast<std::chrono::milliseconds>(left));
  }
  if (limit.count() <= 0 || host::wasInterrupted()) return std::nullopt;

  const LoggedJob logged("Solving " + subject);
  for (const Units& ofSide : units) writeFilesOf(ofSide);
  const host::ScratchFolder own;
  host::writeFile(own / "request", wire::encode(request));
  const host::Finished finished =
      host::run({.arguments = {host::installedPart("saber-solver"), own / "request", own / "answer"},
                 .directory = folder_->path(),
                 .timeLimit = limit,
                 .descendants = host::Descendants::None});
  return finished.succeeded() ? std::optional(host::readFile(own / "answer")) : std::nullopt;
}

void Solver::forEachQuestion(std::size_t count, FunctionRef<void(std::size_t)> work) const {
  if (count == 0) return;
  host::Progress progress("Solving", count);
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  workspace_.sharing().putOwnFirst(order);
  host::forEach(count, jobs_, [&](std::size_t i, unsigned /*lane*/) {
    work(order[i]);
    progress.advance();
  });
}

std::vector<solver::Equivalence> Solver::compare(std::span<const PairQuestion> questions) {
  std::vector<solver::Equivalence> answers(questions.size());
  forEachQuestion(questions.size(), [&](std::size_t i) {
    const auto& [pair, parameters, effort] = questions[i];
    const Hash key =
        hashText(wire::encode(parameters), mix(mix(keyOf(pair[0]), keyOf(pair[1])), indexOf(effort)));
    const auto answer = cachedOr(key, [&]() -> std::optional<std::string> {
      const auto units = unitsToCompare(program_, pair, effort);
      if (!units) return wire::encode(std::vector<solver::Equivalence>(1));
      const Function& first = program_.function(pair[0]);
      const Function& second = program_.function(pair[1]);
      const solver::EquivalenceRequest request{
          namesOf((*units)[0]), namesOf((*units)[1]), {{first.symbol, second.symbol, parameters, effort}}};
      return ask(request, *units, "pair " + first.name + ' ' + second.name);
    });
    if (answer) answers[i] = wire::decode<std::vector<solver::Equivalence>>(*answer).at(0);
  });
  return answers;
}

std::vector<std::vector<solver::BranchAnswer>> Solver::reach(std::span<const BranchQuestion> questions) {
  std::vector<std::vector<solver::BranchAnswer>> answers(questions.size());
  forEachQuestion(questions.size(), [&](std::size_t i) {
    const auto& [id, branches, effort] = questions[i];
    if (branches.empty()) return;
    const auto answer = cachedOr(hashText(wire::encode(branches), mix(keyOf(id), indexOf(effort))), [&] {
      const Function& function = program_.function(id);
      const Units units = unitsAround(program_, id, effort);
      const solver::BranchRequest request{namesOf(units), function.symbol, branches, effort};
      return ask(request, {&units, 1}, "branches " + function.name);
    });
    if (answer) answers[i] = wire::decode<std::vector<solver::BranchAnswer>>(*answer);
    answers[i].resize(branches.size());
  });
  return answers;
}

void appendInputs(std::span<const solver::Model> models, std::vector<Value>& inputs) {
  for (const solver::Model& model : models) {
    Value input = solver::namedInputOf(model);
    if (std::ranges::count(inputs, input) == 0) inputs.push_back(std::move(input));
  }
}

}  // namespace saber::driver
