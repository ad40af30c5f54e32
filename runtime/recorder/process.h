// The core of the recorder, the library that `saber record` preloads into the user's test programs. One
// Process object tracks the current test, chooses which calls to record, captures their inputs and outputs,
// and writes them to the log. The hooks call it under one lock.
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
  // Returns null if the folder lacks the plan or the options.
  static Process* start(const std::string& folder);

  // Returns false if the module was instrumented by another version of saber.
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
  // A function that several files include has a plan in each, for that file's globals, but only one sampler.
  struct Watched {
    const FunctionPlan* plan = nullptr;  // null if it is not watched
    Sampler* sampler = nullptr;
  };
  struct OpenCall {
    Watched function;
    const Patch* patch;
  };

  Process(std::string folder, CapturePlan plan, RecorderOptions options);
  void openLog();
  bool holdsSecret(const Image& image, Hash function);
  void restartWatching();
  void arm(Module& module, const std::vector<Watched>& functions) const;
  std::optional<Image> capture(Watched function, Range forms, void** arguments, void* result,
                               Region liveStack);
  void patch(const Patch& patch, const FunctionPlan& function, void** arguments, void* result);
  Hash currentTest() const { return test_ ? test_->key() : program_.key(); }

  std::string folder_;
  CaptureContext context_;
  RecorderOptions options_;
  Secrets secrets_;
  Log log_;
  int processId_ = 0;
  bool isChild_ = false;
  RecordedTest program_;
  std::optional<RecordedTest> test_;
  std::string sourceName_;  // the name of `test_` before secrets were hidden
  const void* fixture_ = nullptr;
  bool isWatching_ = false;

  std::unordered_map<Hash, Sampler> samplers_;  // by key
  std::map<Module*, std::vector<Watched>> modules_;
  std::vector<Variable> globals_;  // as in the plan; empty where the file is not loaded
  std::unordered_map<std::uint64_t, OpenCall> open_;
  std::uint64_t lastTicket_ = kSkipCall;
};

}  // namespace saber::recorder
