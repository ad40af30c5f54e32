// The recording of one process. It is used under one lock.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/secrets.h"
#include "runtime/recorder/capture.h"
#include "runtime/recorder/exchange.h"
#include "runtime/recorder/hooks.h"
#include "runtime/recorder/log.h"
#include "runtime/recorder/sampling.h"

namespace saber::recorder {

class Process {
public:
  // Null if the folder does not hold what saber puts there.
  static Process* start(const std::string& folder);

  // False if the module's probes are of another version.
  bool attach(Module& module);
  void detach(Module& module);

  std::uint64_t enter(Module& module, std::uint64_t function, void** arguments, void* result,
                      Region liveStack);
  void leave(std::uint64_t ticket, void** arguments, void* result, Region liveStack);

  void beginTest(const void* fixture, Framework framework, std::string_view suite, std::string_view name);
  void endTest(const void* fixture, TestOutcome outcome);
  void forked();
  void exited(int status);

private:
  // Files that include one function have a plan each, for their own globals, but share its sampler.
  struct Watched {
    const FunctionPlan* plan = nullptr;  // null if it is not watched
    Sampler* sampler = nullptr;
  };
  struct OpenCall {
    Watched function;
    const Patch* patch;
  };

  Process(std::string folder, Plan plan, Orders orders);
  void openLog();
  bool holdsSecret(const Image& image, Hash function);
  void watchAfresh();
  void arm(Module& module, const std::vector<Watched>& functions) const;
  std::optional<Image> capture(Watched function, Range forms, void** arguments, void* result,
                               Region liveStack);
  void patch(const Patch& patch, const FunctionPlan& function, void** arguments, void* result);
  Hash currentTest() const { return test_ ? test_->key() : program_.key(); }

  std::string folder_;
  Surroundings around_;
  Orders orders_;
  Secrets secrets_;
  Log log_;
  int processId_ = 0;
  bool isChild_ = false;
  RecordedTest program_;
  std::optional<RecordedTest> test_;
  std::string sourceName_;  // of `test_`, with any secret that it has
  const void* fixture_ = nullptr;
  bool isWatching_ = false;

  std::unordered_map<Hash, Sampler> samplers_;  // by key
  std::map<Module*, std::vector<Watched>> modules_;
  std::vector<Variable> globals_;  // as in the plan; empty where the file is not loaded
  std::unordered_map<std::uint64_t, OpenCall> open_;
  std::uint64_t lastTicket_ = kSkipCall;
};

}  // namespace saber::recorder
