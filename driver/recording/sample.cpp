#include "driver/recording/sample.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "core/wire.h"
#include "host/files.h"

namespace saber::recording {
namespace {

struct Limit {
  std::size_t calls;
  std::size_t bytes;
};
// Limits for one function. Failing tests are what a user is debugging, so they get more.
constexpr Limit kForFailing{1024, 4 << 20};
constexpr Limit kForPassing{256, 256 << 10};
// Once this many calls are chosen, a passing test adds only its first call.
constexpr std::size_t kAmpleCalls = 96;

struct Candidate {
  std::size_t position;  // how many of its test's calls of the function go before it
  Hash test;
  const LoggedCall* call;
};

// The tests take turns, so that each has its share.
void choose(std::vector<Candidate>& candidates, bool failing, std::vector<Candidate>& chosen) {
  std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
    return std::tie(a.position, a.test) < std::tie(b.position, b.test);
  });
  const Limit limit = failing ? kForFailing : kForPassing;
  Limit used{};
  for (const Candidate& candidate : candidates) {
    if (used.calls >= limit.calls || used.bytes >= limit.bytes) break;
    if (!failing && candidate.position > 0 && used.calls >= kAmpleCalls) break;
    ++used.calls;
    used.bytes += candidate.call->before.size + candidate.call->after.size;
    chosen.push_back(candidate);
  }
}

std::optional<RecordedCall> decode(const Candidate& candidate, std::string_view log) {
  const LoggedCall& logged = *candidate.call;
  RecordedCall call{logged.function, candidate.test, logged.ordinal, logged.returned};
  try {
    call.before = wire::decode<Image>(log.substr(logged.before.offset, logged.before.size));
    if (logged.returned) call.after = wire::decode<Image>(log.substr(logged.after.offset, logged.after.size));
  } catch (const wire::Malformed&) {
    return std::nullopt;
  }
  return isValid(call.before) && isValid(call.after) ? std::optional(std::move(call)) : std::nullopt;
}

std::vector<RecordedCall> sample(const Logs& logs, bool isDetailed) {
  std::map<std::pair<Hash, bool>, std::vector<Candidate>> byFunction;
  for (const auto& [key, test] : logs.tests) {
    std::size_t position = 0;
    for (std::size_t i = 0; i < test.calls.size(); ++i) {
      position = i > 0 && test.calls[i - 1].function == test.calls[i].function ? position + 1 : 0;
      byFunction[{test.calls[i].function, test.test.failed()}].push_back({position, key, &test.calls[i]});
    }
  }
  std::vector<Candidate> chosen;
  for (auto& [group, candidates] : byFunction) choose(candidates, isDetailed || group.second, chosen);

  std::map<const std::filesystem::path*, std::vector<std::size_t>> byFile;
  for (std::size_t i = 0; i < chosen.size(); ++i) byFile[chosen[i].call->file].push_back(i);
  std::vector<std::optional<RecordedCall>> decoded(chosen.size());
  for (const auto& [file, indexes] : byFile) {
    const std::string log = host::readFile(*file);
    for (const std::size_t i : indexes) decoded[i] = decode(chosen[i], log);
  }

  std::vector<RecordedCall> calls;
  for (auto& call : decoded) {
    if (call) calls.push_back(std::move(*call));
  }
  sortCalls(calls, testsOf(logs));
  return calls;
}

}  // namespace

std::vector<RecordedCall> sampleOf(const Logs& logs) {
  return sample(logs, false);
}

std::vector<RecordedCall> detailedSampleOf(const Logs& logs) {
  return sample(logs, true);
}

}  // namespace saber::recording
