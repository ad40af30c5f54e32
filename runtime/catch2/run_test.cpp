// Tells the recorder where the test cases of Catch2 3 begin and end, if Catch2 is a static library that was
// built without saber's plugin. The linker's `--wrap` sends Catch2's own call of `runTest` here.
//
// This file is linked into users' programs, which may be in C and may lack Catch2. So it uses no library, and
// all its references are weak.
#include "core/recording.h"
#include "runtime/catch2/linking.h"
#include "runtime/recorder/hooks.h"

namespace saber::recorder {

// The first members of Catch2's types.
struct TestCaseInfo {
  const char* name;  // where a std::string of libstdc++ has its characters
};
struct TestCaseHandle {
  const TestCaseInfo* info;
};

// Catch::Totals is the counts of assertions, and then those of test cases. Each set has this order.
enum CatchCount : std::uint8_t { Passed, Failed, FailedButOk, Skipped };

// `totals` is the hidden parameter for the result.
[[gnu::weak]] std::uint64_t* runTest(std::uint64_t* totals, void* context,
                                     const TestCaseHandle& test) asm("__real_" SABER_CATCH2_RUN_TEST);
std::uint64_t* runRecordedTest(std::uint64_t* totals, void* context,
                               const TestCaseHandle& test) asm("__wrap_" SABER_CATCH2_RUN_TEST);

// Catch2 has this symbol only if it was built with libstdc++'s strings.
[[gnu::weak]] extern const char usesKnownStrings asm("_ZNK5Catch10RunContext18getCurrentTestNameB5cxx11Ev");
// It has this one, and the count `Skipped`, since version 3.3.
[[gnu::weak]] extern const char canSkip asm("_ZTIN5Catch17TestSkipExceptionE");

namespace {

TestOutcome outcomeOf(const std::uint64_t* totals) {
  const bool countsSkips = &canSkip != nullptr;
  const std::uint64_t* cases = totals + (countsSkips ? Skipped : FailedButOk) + 1;
  if (cases[Failed] != 0) return TestOutcome::Failed;
  return countsSkips && cases[Skipped] != 0 ? TestOutcome::Skipped : TestOutcome::Passed;
}

}  // namespace

std::uint64_t* runRecordedTest(std::uint64_t* totals, void* context, const TestCaseHandle& test) {
  const Hooks* hooks = __saber_hooks != nullptr ? __saber_hooks(kHooksVersion) : nullptr;
  if (hooks == nullptr || &usesKnownStrings == nullptr) return runTest(totals, context, test);
  hooks->beginTest(nullptr, static_cast<std::uint64_t>(Framework::Catch2), nullptr, test.info->name);
  runTest(totals, context, test);
  hooks->endTest(nullptr, static_cast<std::uint64_t>(outcomeOf(totals)));
  return totals;
}

}  // namespace saber::recorder
