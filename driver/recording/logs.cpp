#include "driver/recording/logs.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <tuple>

#include "core/wire.h"
#include "host/files.h"
#include "runtime/recorder/exchange.h"

namespace saber::recording {
namespace {

using recorder::Attachment;
using recorder::EntryHeader;
using recorder::Event;

// Automake's and Meson's status for a test that skipped itself.
constexpr std::uint64_t kSkippedStatus = 77;

// A test may run more than once. The worst outcome counts.
void judge(RecordedTest& test, TestOutcome outcome) {
  constexpr std::array kOrder{TestOutcome::None, TestOutcome::Skipped, TestOutcome::Passed,
                              TestOutcome::Failed, TestOutcome::Crashed};
  if (std::ranges::find(kOrder, outcome) > std::ranges::find(kOrder, test.outcome)) test.outcome = outcome;
}

TestOutcome outcomeOfStatus(std::uint64_t status) {
  if (status == kSkippedStatus) return TestOutcome::Skipped;
  return status == 0 ? TestOutcome::Passed : TestOutcome::Failed;
}

class LogReader {
public:
  LogReader(Logs& logs, const std::filesystem::path& file) : logs_(logs), file_(file) {}

  void read() {
    const std::string bytes = host::readFile(file_);
    try {
      for (std::size_t at = 0; bytes.size() - at >= sizeof(EntryHeader);) {
        EntryHeader header;
        std::memcpy(&header, bytes.data() + at, sizeof header);
        at += sizeof header;
        if (header.event == Event::End || header.size > bytes.size() - at) break;
        if (program_ == nullptr && header.event != Event::Started) break;
        take(header, std::string_view(bytes).substr(at, header.size), {at, header.size});
        at += header.size;
        logs_.longest = std::max(logs_.longest, at);
      }
    } catch (const wire::Malformed&) {
      // The entries before the damage are kept.
    }
    finish();
  }

private:
  LoggedTest& testIn(std::string_view bytes) {
    auto test = wire::decode<RecordedTest>(bytes);
    if (test.framework > Framework::Doctest) throw wire::Malformed();
    test.outcome = TestOutcome::None;
    return logs_.tests.try_emplace(test.key(), LoggedTest{test}).first->second;
  }

  void take(const EntryHeader& header, std::string_view bytes, LoggedCall::Extent extent) {
    switch (header.event) {
      case Event::Started:
        current_ = program_ = &testIn(bytes);
        judgesProgram_ = header.number == 0;
        break;
      case Event::TestBegan:
        judgeIfThrown();
        current_ = &testIn(bytes);
        judgesTest_ = header.number == 0;
        judgesProgram_ = false;
        break;
      case Event::TestEnded:
        if (header.number > static_cast<std::uint64_t>(TestOutcome::Skipped)) throw wire::Malformed();
        if (judgesTest_) judge(current_->test, static_cast<TestOutcome>(header.number));
        judgesTest_ = false;
        current_ = program_;
        break;
      case Event::Exited:
        judgeIfThrown();
        ending_ = outcomeOfStatus(header.number);
        break;
      case Event::Attached:
        ++countOf(static_cast<Attachment>(header.number));
        break;
      case Event::Entered:
        current_->called.insert(header.function);
        open_[header.ticket] = {current_,
                                {&file_, header.function, header.number, host::digest(bytes), extent}};
        break;
      case Event::Left:
        if (auto call = open_.extract(header.ticket); call && !bytes.empty()) {
          auto& [test, logged] = call.mapped();
          logged.after = extent;
          logged.returned = true;
          test->calls.push_back(logged);
        }
        break;
      case Event::NotRecorded:
        current_->called.insert(header.function);
        current_->missedCalls |= header.number != 0;
        break;
      case Event::Patched:
        current_->called.insert(header.function);
        ++logs_.patchedCalls;
        break;
      case Event::HeldSecret:
        current_->called.insert(header.function);
        ++logs_.callsWithSecrets[std::string(bytes)];
        break;
      case Event::End:
        break;
    }
  }

  // If a suite's set-up or tear-down has not ended when the program goes on, it was left by an exception.
  void judgeIfThrown() {
    if (!judgesTest_ || !current_->test.isSuiteFunction()) return;
    judge(current_->test, TestOutcome::Failed);
    judgesTest_ = false;
  }

  std::size_t& countOf(Attachment attachment) {
    if (attachment == Attachment::Indexed) return logs_.indexedFiles;
    return attachment == Attachment::NotIndexed ? logs_.unindexedFiles : logs_.filesOfOtherVersions;
  }

  void finish() {
    for (const auto& [ticket, call] : open_) call.first->calls.push_back(call.second);
    if (judgesTest_) judge(current_->test, TestOutcome::Crashed);
    if (judgesProgram_) judge(program_->test, ending_);
  }

  Logs& logs_;
  const std::filesystem::path& file_;
  LoggedTest* program_ = nullptr;
  LoggedTest* current_ = nullptr;
  // A forked child's calls belong to its parent's test, but how it ends does not.
  bool judgesProgram_ = false;
  bool judgesTest_ = false;
  TestOutcome ending_ = TestOutcome::Crashed;
  std::map<std::uint64_t, std::pair<LoggedTest*, LoggedCall>> open_;
};

}  // namespace

Logs readLogs(const std::filesystem::path& folder) {
  Logs logs;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with(recorder::kLogPrefix)) logs.files.insert(entry.path());
  }
  for (const std::filesystem::path& file : logs.files) LogReader(logs, file).read();

  std::erase_if(logs.tests, [](const auto& entry) {
    return entry.second.test.outcome == TestOutcome::None && entry.second.called.empty();
  });
  for (auto& [key, test] : logs.tests) {
    std::sort(test.calls.begin(), test.calls.end(), [](const LoggedCall& a, const LoggedCall& b) {
      return std::tie(a.function, a.ordinal, a.digest, a.returned) <
             std::tie(b.function, b.ordinal, b.digest, b.returned);
    });
  }
  return logs;
}

std::vector<RecordedTest> testsOf(const Logs& logs) {
  std::vector<RecordedTest> tests;
  for (const auto& [key, logged] : logs.tests) {
    tests.push_back(logged.test);
    tests.back().called.assign(logged.called.begin(), logged.called.end());
    if (logged.test.isSuiteFunction() && !logged.test.failed()) tests.back().outcome = TestOutcome::None;
  }
  sortTests(tests);
  return tests;
}

}  // namespace saber::recording
