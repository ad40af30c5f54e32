#include "runtime/recorder/process.h"

#include <unistd.h>

#include <algorithm>

#include "core/wire.h"
#include "runtime/recorder/patching.h"
#include "runtime/recorder/stack.h"
#include "runtime/recorder/test_names.h"

namespace saber::recorder {
namespace {

template <class Item>
const Item* findSorted(std::span<const Item> items, Hash Item::* member, Hash wanted) {
  const auto found = std::partition_point(items.begin(), items.end(),
                                          [&](const Item& item) { return item.*member < wanted; });
  return found != items.end() && (*found).*member == wanted ? &*found : nullptr;
}

}  // namespace

Process* Process::start(const std::string& folder) {
  const std::string_view plan = mapFile(folder + '/' + kPlanFile);
  const std::string_view options = mapFile(folder + '/' + kOptionsFile);
  if (plan.empty() || options.empty()) return nullptr;
  return new Process(folder, viewCapturePlan(plan), wire::decode<RecorderOptions>(options));
}

Process::Process(std::string folder, CapturePlan plan, RecorderOptions options)
    : folder_(std::move(folder)),
      context_{.plan = plan},
      options_(std::move(options)),
      secrets_(environmentFrom(environ), options_.directory),
      globals_(plan.globals.size()) {
  const std::vector<std::string> commandLine = readCommandLine();
  for (const std::string& secret : options_.secrets) secrets_.addValue(secret);
  secrets_.addArguments(std::vector<std::string_view>(commandLine.begin(), commandLine.end()));
  program_ = TestNames(folder_, options_, secrets_).wholeProgram(commandLine);
  // GoogleTest starts its program again to run a statement that is meant to die.
  isChild_ = program_.name.find("--gtest_internal_run_death_test") != std::string::npos;
  openLog();
  restartWatching();
  heap::track();
}

void Process::openLog() {
  processId_ = getpid();
  log_.open(folder_);
  log_.append({.event = Event::Started, .number = isChild_}, wire::encode(program_));
}

void Process::forked() {
  isChild_ = true;
  open_.clear();
  openLog();
  if (test_) log_.append({.event = Event::TestBegan, .number = 1}, wire::encode(*test_));
}

void Process::exited(int status) {
  // The child of a vfork shares this object with its parent.
  if (getpid() == processId_)
    log_.append({.event = Event::Exited, .number = static_cast<std::uint8_t>(status)});
}

bool Process::attach(Module& module) {
  const auto report = [&](Attachment how) {
    log_.append({.event = Event::Attached, .number = static_cast<std::uint64_t>(how)});
  };
  if (module.version != kHooksVersion) {
    report(Attachment::OtherVersion);
    return false;
  }
  const CapturePlan& plan = context_.plan;
  const UnitPlan* unit = findSorted(plan.units, &UnitPlan::digest, module.digest);
  report(unit != nullptr ? Attachment::Indexed : Attachment::NotIndexed);
  context_.statics.refresh();

  for (const ProbedVariable& probed : std::span(module.variables, module.variableCount)) {
    Variable variable{{addressOf(probed.address), addressOf(probed.address) + probed.size}};
    if (unit != nullptr)
      variable.plan = findSorted(part(plan.globals, unit->globals), &GlobalPlan::symbol, probed.symbol);
    if (variable.plan != nullptr) globals_[variable.plan - plan.globals.data()] = variable;
    context_.statics.add(variable);
  }
  if (unit == nullptr) return true;

  std::vector<Watched>& watched = modules_[&module];
  for (const ProbedFunction& probed : std::span(module.functions, module.functionCount)) {
    const FunctionPlan* function =
        findSorted(part(plan.functions, unit->functions), &FunctionPlan::symbol, probed.symbol);
    const bool isWanted = function != nullptr &&
                          (options_.onlyFunction == 0 || options_.onlyFunction == function->key) &&
                          (function->isSampled == 0 || function->before.count == probed.argumentCount);
    watched.push_back(isWanted ? Watched{function, &samplers_[function->key]} : Watched{});
  }
  arm(module, watched);
  return true;
}

void Process::detach(Module& module) {
  modules_.erase(&module);
  for (const ProbedVariable& probed : std::span(module.variables, module.variableCount)) {
    const Variable* variable = context_.statics.variableAround(addressOf(probed.address));
    if (variable != nullptr && variable->plan != nullptr)
      globals_[variable->plan - context_.plan.globals.data()] = {};
    context_.statics.remove(addressOf(probed.address));
  }
}

void Process::arm(Module& module, const std::vector<Watched>& functions) const {
  for (std::size_t i = 0; i < functions.size(); ++i)
    module.countdowns[i] = isWatching_ && functions[i].plan != nullptr;
}

void Process::restartWatching() {
  const auto& detailed = options_.detailedTests;
  isWatching_ =
      detailed.empty() || std::find(detailed.begin(), detailed.end(), currentTest()) != detailed.end();
  stack::beginTest();
  for (auto& [key, sampler] : samplers_) sampler.beginTest();
  for (auto& [module, functions] : modules_) arm(*module, functions);
}

void Process::beginTest(const void* fixture, Framework framework, std::string_view suite,
                        std::string_view name) {
  std::string sourceName = qualifiedName(framework, suite, name);
  if (test_ && sourceName_ == sourceName) return;
  sourceName_ = std::move(sourceName);
  fixture_ = fixture;
  test_ = TestNames(folder_, options_, secrets_)
              .singleTest({.name = sourceName_, .program = program_.program, .framework = framework});
  const bool isDeathTest = isChild_ && framework == Framework::GoogleTest;
  log_.append({.event = Event::TestBegan, .number = isDeathTest}, wire::encode(*test_));
  restartWatching();
}

void Process::endTest(const void* fixture, TestOutcome outcome) {
  if (!test_ || fixture != fixture_) return;
  test_.reset();
  log_.append({.event = Event::TestEnded, .number = static_cast<std::uint64_t>(outcome)});
  restartWatching();
}

std::optional<Image> Process::capture(Watched function, Range forms, void** arguments, void* result,
                                      Region liveStack) {
  const CapturePlan& plan = context_.plan;
  Capture capture(context_, liveStack);
  for (std::uint32_t i = 0; i < forms.count; ++i)
    capture.addRoot(i, arguments[i], plan.numbers[forms.first + i]);
  capture.addRoot(forms.count, result, function.plan->result);
  for (const std::uint32_t global : part(plan.numbers, function.plan->globals)) {
    if (globals_[global].plan != nullptr) capture.addGlobal(globals_[global]);
  }
  std::optional<Image> image = capture.finish();
  function.sampler->charge(capture.cost());
  return image;
}

bool Process::holdsSecret(const Image& image, Hash function) {
  const std::string* variable = secrets_.findIn(image);
  if (variable != nullptr) log_.append({.event = Event::HeldSecret, .function = function}, *variable);
  return variable != nullptr;
}

std::uint64_t Process::enter(Module& module, std::uint64_t index, void** arguments, void* result,
                             Region liveStack) {
  const auto attached = modules_.find(&module);
  if (attached == modules_.end() || attached->second[index].plan == nullptr || !isWatching_)
    return kNotWatched;
  const Watched function = attached->second[index];
  const Hash key = function.plan->key;
  if (function.plan->isSampled == 0) {
    log_.append({.event = Event::NotRecorded, .function = key});
    return kNotWatched;
  }

  const Sampler::Choice choice = function.sampler->choose(!options_.detailedTests.empty());
  module.countdowns[index] = choice.countdown;
  if (choice.isFirstMissed) log_.append({.event = Event::NotRecorded, .number = 1, .function = key});
  if (!choice.isTaken) return kNotWatched;

  const std::optional<Image> before = capture(function, function.plan->before, arguments, nullptr, liveStack);
  if (!before) {
    log_.append({.event = Event::NotRecorded, .function = key});
    return kNotWatched;
  }
  const Patch* found = findPatch(options_.patches, currentTest(), choice.ordinal, *before);
  if (found != nullptr && found->skipsCall) {
    patch(*found, *function.plan, arguments, result);
    return kSkipCall;
  }
  if (found == nullptr && log_.size() >= options_.fullLog) {
    log_.append({.event = Event::NotRecorded, .function = key});
    return kNotWatched;
  }
  if (found == nullptr && holdsSecret(*before, key)) return kNotWatched;
  const std::uint64_t ticket = ++lastTicket_;
  open_[ticket] = {function, found};
  if (found == nullptr) {
    log_.append({.event = Event::Entered, .number = choice.ordinal, .function = key, .ticket = ticket},
                wire::encode(*before));
  }
  return ticket;
}

void Process::leave(std::uint64_t ticket, void** arguments, void* result, Region liveStack) {
  const auto call = open_.extract(ticket);
  if (call.empty()) return;
  const Watched function = call.mapped().function;
  if (call.mapped().patch != nullptr) return patch(*call.mapped().patch, *function.plan, arguments, result);
  const std::optional<Image> after = capture(function, function.plan->after, arguments, result, liveStack);
  const bool isKept = after && !holdsSecret(*after, function.plan->key);
  log_.append({.event = Event::Left, .ticket = ticket}, isKept ? wire::encode(*after) : "");
}

void Process::patch(const Patch& patch, const FunctionPlan& function, void** arguments, void* result) {
  applyPatch(patch, {arguments, function.before.count}, result, [&](const Symbol& symbol) -> void* {
    for (const std::uint32_t index : part(context_.plan.numbers, function.globals)) {
      const Variable& global = globals_[index];
      if (global.plan != nullptr && global.plan->symbol == hashText(symbol.name))
        return bytesAt(global.region.low);
    }
    return nullptr;
  });
  log_.append({.event = Event::Patched, .function = function.key});
}

}  // namespace saber::recorder
