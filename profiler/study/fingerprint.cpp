#include "profiler/study/fingerprint.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "profiler/study/shared_probes.h"

namespace saber::profiler::study {
namespace {

using namespace conversion;

constexpr std::size_t kProbes = 24;
// A function of one number is often a predicate on characters, and all characters are needed to tell such
// predicates apart.
constexpr std::size_t kLoneNumberKeys = 32;
constexpr std::size_t kNumbersPerKey = 4;
constexpr std::size_t kMostOrders = 24;
constexpr std::size_t kProbesPerSignKey = 8;
constexpr std::int64_t kFingerprintWork = 10'000'000;
constexpr std::int64_t kAssumedFingerprintWork = 400'000;

// A function that reads one kind of text rejects nearly all probes, so it also gets texts of common kinds.
constexpr std::string_view kCommonTexts[] = {"-12",
                                             "+7",
                                             "3.25",
                                             "1e3",
                                             "0x1F",
                                             "ff0A",
                                             "1011",
                                             "1,234",
                                             "50%",
                                             "10k",
                                             "MCMXIV",
                                             "true",
                                             "no",
                                             "192.168.0.1",
                                             "::1",
                                             "1.2.3",
                                             "2024-02-29",
                                             "12:34",
                                             "12:34:56",
                                             "1h30m",
                                             "Jan",
                                             "Monday",
                                             "#a0B1c2",
                                             "a@b.com",
                                             "http://a.b/c?d=e",
                                             "a%20b+c",
                                             "/a/../b/c.txt",
                                             "key=value",
                                             "a,b,c",
                                             "([]{})",
                                             "(1+2)*3",
                                             "\"a\\n\"",
                                             "<a>&amp;",
                                             "aGk=",
                                             "snake_case",
                                             "camelCase",
                                             "4539578763621486",
                                             "0306406152",
                                             "caf\xc3\xa9"};

using Assignment = std::vector<std::size_t>;           // the choice of value for each port
using Groups = std::vector<std::vector<std::size_t>>;  // the ports' positions, grouped by structure

// A set of assignments that is the same however the ports of each group are ordered: all permutations if
// those are few, and otherwise one or two ports that differ from all the rest.
std::vector<Assignment> assignmentsFor(const Groups& groups, std::size_t ports) {
  std::size_t orders = 1;
  for (const auto& group : groups) {
    for (std::size_t i = 2; i <= group.size() && orders <= kMostOrders; ++i) orders *= i;
  }
  std::vector<Assignment> all{Assignment(ports)};
  if (orders > kMostOrders) {
    for (std::size_t i = 0; i < ports; ++i) {
      for (std::size_t j = ports > 12 ? i : 0; j <= i; ++j) {
        all.emplace_back(ports);
        all.back()[i] = all.back()[j] = 1;
      }
    }
    return all;
  }
  for (const auto& group : groups) {
    std::vector<Assignment> longer;
    Assignment order(group.size());
    std::iota(order.begin(), order.end(), 0);
    do {
      for (Assignment assignment : all) {
        for (std::size_t i = 0; i < group.size(); ++i) assignment[group[i]] = order[i];
        longer.push_back(std::move(assignment));
      }
    } while (std::next_permutation(order.begin(), order.end()));
    all = std::move(longer);
  }
  return all;
}

class Fingerprinter {
public:
  Fingerprinter(PreparedFunction& prepared, std::vector<std::size_t> ports)
      : prepared_(prepared),
        ports_(std::move(ports)),
        base_(prepared.primaryOfFirstCall()),
        budget_(prepared.harness, prepared.harness.assumes() ? kAssumedFingerprintWork : kFingerprintWork) {
    std::map<Hash, std::vector<std::size_t>> byStructure;
    for (std::size_t i = 0; i < ports_.size(); ++i) byStructure[structureOf(shapeOf(i))].push_back(i);
    Groups groups;
    for (const auto& [structure, group] : byStructure) {
      kind_ = mix(mix(kind_, structure), group.size());
      groups.push_back(group);
    }
    assignments_ = assignmentsFor(groups, ports_.size());
    for (std::size_t i = 0; i < prepared.outputs.size(); ++i) {
      if (prepared.model.outputs[i].role >= OutputRole::Echo) outputs_.push_back(i);
    }
    // For a function that only checks its input, the answer is how the call ends.
    answers_.resize(std::max<std::size_t>(1, outputs_.size()));
    signs_.resize(answers_.size());
    wholes_.resize(answers_.size());
  }

  void addTo(evidence::Fingerprint& fingerprint) {
    const bool isLoneNumber = ports_.size() == 1 && shapeOf(0).as<NumberShape>();
    for (std::size_t probe = 0; probe < kProbes + (isLoneNumber ? kLoneNumberKeys : 0); ++probe) {
      std::fill(answers_.begin(), answers_.end(), 0);
      isAnswered_ = false;
      probe < kProbes ? askProbe(probe) : askNumbers((probe - kProbes) * kNumbersPerKey);
      for (std::size_t i = 0; i < answers_.size(); ++i) {
        if (isAnswered_) fingerprint.keys.push_back(mix(mix(kind_, probe), answers_[i]));
        // Only the probes whose values fit every type can be run on all clones, so only they enter `whole`.
        if (probe % 8 < 5 || probe >= kProbes) wholes_[i] = mix(wholes_[i], answers_[i]);
        if ((probe + 1) % kProbesPerSignKey == 0 && signs_[i] != 0)
          fingerprint.keys.push_back(mix(~kind_, std::exchange(signs_[i], 0)));
      }
    }
    if (ports_.size() == 1 && isText(withoutMaybe(shapeOf(0)))) askCommonTexts(fingerprint);
    if (fingerprint.keys.empty()) return;
    fingerprint.whole = kind_;
    for (std::size_t i = 0; i < answers_.size(); ++i) {
      if (outputs_.empty() || prepared_.outputs[outputs_[i]].view == View::Plain)
        fingerprint.whole += wholes_[i];
    }
  }

private:
  const Shape& shapeOf(std::size_t position) const { return *prepared_.inputs[ports_[position]].shape; }

  // An answer that most of the texts get is a rejection, and is no key.
  void askCommonTexts(evidence::Fingerprint& fingerprint) {
    PortValues values(prepared_.inputs.size());
    std::map<Hash, std::vector<Hash>> keysByAnswer;
    for (const std::string_view text : kCommonTexts) {
      const Value value = Value::text(text);
      values[ports_[0]] = &value;
      if (const Hash answer = ask(values, 0); answer != 0)
        keysByAnswer[answer].push_back(hashText(text, answer));
    }
    for (const auto& [answer, keys] : keysByAnswer) {
      if (2 * keys.size() < std::size(kCommonTexts))
        fingerprint.keys.insert(fingerprint.keys.end(), keys.begin(), keys.end());
    }
  }

  void askNumbers(std::size_t first) {
    PortValues values(prepared_.inputs.size());
    for (std::size_t number = first; number < first + kNumbersPerKey; ++number) {
      const Value value = Value::natural(number);
      values[ports_[0]] = &value;
      ask(values, number + kProbes);
    }
  }

  void askProbe(std::size_t probe) {
    std::vector<std::map<std::size_t, Value>> choices(ports_.size());
    PortValues values(prepared_.inputs.size());
    for (const Assignment& assignment : assignments_) {
      for (std::size_t i = 0; i < ports_.size(); ++i) {
        const auto [choice, isNew] = choices[i].try_emplace(assignment[i]);
        if (isNew) choice->second = sharedProbe(shapeOf(i), probe, assignment[i]);
        values[ports_[i]] = &choice->second;
      }
      const Hash answer = ask(values, probe);
      const auto odd = std::ranges::find(assignment, 1);
      if (assignments_[0] == Assignment(ports_.size()) && std::ranges::count(assignment, 1) == 1 &&
          probe % 8 < 5) {
        prepared_.model.inputs[ports_[odd - assignment.begin()]].signature += mix(probe, answer);
      }
    }
  }

  // Runs one call. Hashes are added, so that the order of the assignments and of the outputs does not matter.
  Hash ask(const PortValues& values, std::size_t question) {
    if (budget_.isSpent() || !prepared_.runOn(values, base_, run_) || !run_.call.completed()) return 0;
    isAnswered_ = true;
    Hash all = 0;
    for (std::size_t i = 0; i < answers_.size(); ++i) {
      if (!run_.call.returned() || outputs_.empty()) {
        answers_[i] += run_.call.returned() ? 1 : run_.call.hash();
        continue;
      }
      const Value& value = run_.outputs[outputs_[i]];
      const bool isCString = prepared_.outputs[outputs_[i]].holdsCString;
      const Hash answer = mix(question, isCString ? hashUpToTerminator(value) : hashRoughly(value));
      answers_[i] += answer;
      if (prepared_.outputs[outputs_[i]].view == View::Plain) all += answer;
      if (value.isWhole() && value.bits != 0) signs_[i] += mix(question, value.asWide() < 0);
    }
    return all;
  }

  static Hash hashUpToTerminator(Value text) {
    const auto isZero = [](const Value& item) { return item.bits == 0; };
    text.items.erase(std::ranges::find_if(text.items, isZero), text.items.end());
    return hashRoughly(text);
  }

  // Reals that differ by rounding nearly always hash alike.
  static Hash hashRoughly(const Value& value) {
    if (value.kind == ValueKind::Real && !(std::abs(value.asReal()) >= 0x1p20))
      return hashValue(Value::real(std::round(value.asReal() * 256) / 256));
    if (value.items.empty()) return hashValue(value);
    Hash hash = value.items.size();
    for (const Value& item : value.items) hash = mix(hash, hashRoughly(item));
    return hash;
  }

  PreparedFunction& prepared_;
  std::vector<std::size_t> ports_;
  execution::Input base_;
  execution::WorkBudget budget_;
  std::vector<std::size_t> outputs_;
  std::vector<Assignment> assignments_;
  Hash kind_ = 0;
  std::vector<Hash> answers_;
  std::vector<Hash> signs_;
  std::vector<Hash> wholes_;
  bool isAnswered_ = false;
  Run run_;
};

// Whether the input is the old value of an out-parameter, which shows only when the function reports that it
// wrote nothing.
bool isGuardedOutput(const PreparedFunction& prepared, std::size_t input) {
  for (std::size_t i = 0; i < prepared.outputs.size(); ++i) {
    const OutputPort& port = prepared.outputs[i];
    if (port.view == View::Guarded && prepared.model.outputs[i].role != OutputRole::Unusable &&
        prepared.outputs[port.covers[0]].ownInput == input)
      return true;
  }
  return false;
}

// The input ports that get probe values. An object is set either whole or member by member. The result is
// empty if a member that matters cannot be set.
std::vector<std::size_t> portsToAsk(const PreparedFunction& prepared, Influence least, bool wholeObjects) {
  std::vector<std::size_t> ports;
  for (std::size_t i = 0; i < prepared.inputs.size(); ++i) {
    const InputPort& port = prepared.inputs[i];
    if (prepared.model.inputs[i].influence < least ||
        port.kind == (wholeObjects ? PortKind::Member : PortKind::Object))
      continue;
    if (least == Influence::Usual && (prepared.isStatic(port) || isGuardedOutput(prepared, i))) continue;
    if (!port.isSettable) return {};
    ports.push_back(i);
  }
  return ports;
}

}  // namespace

evidence::Fingerprint takeFingerprint(PreparedFunction& prepared) {
  evidence::Fingerprint fingerprint;
  std::vector<std::vector<std::size_t>> asked;
  // An input that seldom matters must not prevent a match with functions that lack it, so several sets of
  // ports are tried.
  for (const auto& [least, wholeObjects] :
       {std::pair(Influence::Rare, true), {Influence::Usual, false}, {Influence::Rare, false}}) {
    const std::vector<std::size_t> ports = portsToAsk(prepared, least, wholeObjects);
    if (ports.empty() || std::ranges::find(asked, ports) != asked.end()) continue;
    asked.push_back(ports);
    for (InputModel& input : prepared.model.inputs) input.signature = 0;
    Fingerprinter(prepared, ports).addTo(fingerprint);
  }
  std::sort(fingerprint.keys.begin(), fingerprint.keys.end());
  fingerprint.keys.erase(std::unique(fingerprint.keys.begin(), fingerprint.keys.end()),
                         fingerprint.keys.end());
  return fingerprint;
}

}  // namespace saber::profiler::study
