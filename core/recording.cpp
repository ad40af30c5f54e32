#include "core/recording.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace saber {

void sortTests(std::vector<RecordedTest>& tests) {
  std::sort(tests.begin(), tests.end(), [](const RecordedTest& a, const RecordedTest& b) {
    return std::tie(a.program, a.name) < std::tie(b.program, b.name);
  });
}

void sortCalls(std::vector<RecordedCall>& calls, const std::vector<RecordedTest>& tests) {
  std::unordered_map<Hash, std::pair<bool, std::size_t>> ranks;
  for (std::size_t i = 0; i < tests.size(); ++i) ranks[tests[i].key()] = {!tests[i].failed(), i};
  std::vector<std::tuple<Hash, std::pair<bool, std::size_t>, std::uint64_t, std::size_t>> order;
  for (const RecordedCall& call : calls)
    order.emplace_back(call.function, ranks.at(call.test), call.ordinal, order.size());
  std::sort(order.begin(), order.end());
  std::vector<RecordedCall> sorted;
  for (const auto& [function, rank, ordinal, position] : order) sorted.push_back(std::move(calls[position]));
  calls = std::move(sorted);
}

}  // namespace saber
