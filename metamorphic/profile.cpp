#include "metamorphic/profile.h"

#include <algorithm>

#include "metamorphic/checkers.h"
#include "metamorphic/plain_values.h"
#include "metamorphic/transformers.h"

namespace saber::metamorphic {
namespace {

// The function's own tests reach its rare branches. Fresh plain ones make sure that the checkers can decide.
constexpr std::size_t kOwnTests = 12;
constexpr std::size_t kFreshTests = 20;
// The number of calls on which a relation must hold. One that holds by chance on half of all calls then
// passes about once in thirty times.
constexpr unsigned kMinSupport = 5;
// Enough for all subsets of two or more of four inputs. With more inputs, the whole set and the smallest
// subsets are tried.
constexpr std::size_t kMaxJointSubsets = 11;
constexpr std::size_t kMaxInputs = 12;
constexpr std::size_t kMaxOutputs = 6;
constexpr std::size_t kKeptTests = 4;
// The calls that try to refute the relations which one transformer has shown on the tests.
constexpr std::size_t kCounterexampleTries = 48;
// One of each class of characters, for code that asks the library and so mentions none.
constexpr std::string_view kUsualCharacters = "ae Z0,\nz";

using Subset = std::vector<std::size_t>;

struct Call {
  Values inputs;
  Values outputs;
  std::vector<Series> series;  // of the outputs
};

// A checker applied to one output, which no test has refuted yet.
struct Hypothesis {
  std::size_t output = 0;
  const Checker* checker = nullptr;
  std::vector<std::size_t> support;  // the calls on which it held
};

std::vector<Subset> jointSubsets(const Subset& inputs) {
  std::vector<Subset> subsets;
  if (inputs.size() < 2) return subsets;
  subsets.push_back(inputs);
  for (int size = 2; size < std::ssize(inputs); ++size) {
    for (unsigned mask = 0; mask < 1U << inputs.size(); ++mask) {
      if (std::popcount(mask) != size) continue;
      if (subsets.size() == kMaxJointSubsets) return subsets;
      Subset& subset = subsets.emplace_back();
      for (std::size_t bit = 0; bit < inputs.size(); ++bit) {
        if ((mask >> bit & 1U) != 0) subset.push_back(inputs[bit]);
      }
    }
  }
  return subsets;
}

class PropertySearch {
public:
  PropertySearch(std::span<const Member> inputs, std::span<const Member> outputs, std::uint64_t seed, Run run,
                 const Challenges& challenges)
      : inputs_(inputs), outputs_(outputs), random_(seed), run_(run), characters_(challenges.characters) {}

  Profile search(std::span<const Values> tests, std::span<const Values> challenges) {
    gatherCalls(tests);
    if (calls_.size() < kMinSupport) return {.whyNone = "too few calls on plain values completed"};
    for (const Values& inputs : challenges) {
      Call call{inputs};
      if (std::ranges::all_of(inputs, isPlain) && complete(call)) challenges_.push_back(std::move(call));
    }

    // An input that the function ignores is dropped: any change to it leaves the outputs equal, which says
    // nothing.
    Subset used;
    for (std::size_t input = 0; input < std::min(inputs_.size(), kMaxInputs); ++input) {
      const std::size_t properties = profile_.properties.size();
      const std::size_t examples = examples_.size();
      sawEffect_ = false;
      tryTransformers({input});
      if (sawEffect_) {
        used.push_back(input);
      } else {
        profile_.properties.resize(properties);
        examples_.resize(examples);
      }
    }
    for (const Subset& subset : jointSubsets(used)) tryTransformers(subset);

    if (profile_.properties.empty()) profile_.whyNone = "no relation held on all of its tests";
    while (profile_.tests.size() < kKeptTests && !examples_.empty()) {
      const auto best = std::ranges::max_element(examples_, {}, &ExampleTest::properties);
      profile_.tests.push_back(std::move(best->test));
      examples_.erase(best);
    }
    return std::move(profile_);
  }

private:
  struct ExampleTest {
    std::size_t properties = 0;
    Values test;
  };

  bool complete(Call& call) {
    call.outputs.resize(outputs_.size());
    if (!run_(call.inputs, call.outputs) || call.outputs.size() < outputs_.size()) return false;
    call.series.resize(std::min(outputs_.size(), kMaxOutputs));
    for (std::size_t output = 0; output < call.series.size(); ++output) {
      call.series[output].clear();
      call.series[output].add(call.outputs[output]);
    }
    return std::ranges::all_of(call.series, &Series::isFinite);
  }

  void addCall(Values test) {
    Call call{std::move(test)};
    if (complete(call) && std::ranges::count(calls_, call.inputs, &Call::inputs) == 0) {
      calls_.push_back(std::move(call));
    }
  }

  void gatherCalls(std::span<const Values> tests) {
    if (tests.empty()) return;
    for (std::size_t fresh = 0; fresh < kFreshTests; ++fresh) {
      Values test = tests[fresh % tests.size()];
      for (std::size_t input = 0; input < inputs_.size(); ++input) {
        makePlain(test[input], *inputs_[input].shape, random_);
      }
      addCall(std::move(test));
    }
    std::vector<const Values*> plain;
    for (const Values& test : tests) {
      if (std::ranges::all_of(test, isPlain)) plain.push_back(&test);
    }
    random_.shuffle(plain);
    plain.resize(std::min(plain.size(), kOwnTests));
    for (const Values* test : plain) addCall(*test);
  }

  // Stores the call in `changed_`, and the transformed inputs in `before_` and `after_`.
  bool runTransformed(const Call& call, const Subset& subset, const Transformer& transformer,
                      const Amounts& amounts = {}) {
    changed_.inputs = call.inputs;
    for (const std::size_t input : subset) {
      if (!transformer.apply(changed_.inputs[input], *inputs_[input].shape, random_, amounts)) return false;
    }
    if (!complete(changed_)) return false;
    before_.clear();
    after_.clear();
    for (const std::size_t input : subset) {
      if (changed_.inputs[input] == call.inputs[input]) return false;
      before_.add(call.inputs[input]);
      after_.add(changed_.inputs[input]);
    }
    sawEffect_ |= changed_.outputs != call.outputs;
    return true;
  }

  // Compares `call` with the last transformed call.
  CheckResult check(const Hypothesis& hypothesis, const Call& call) const {
    const std::size_t output = hypothesis.output;
    return hypothesis.checker->check({{before_, after_},
                                      {call.series[output], changed_.series[output]},
                                      call.outputs[output],
                                      changed_.outputs[output]});
  }

  // Removes the hypotheses that fail on other inputs, or when the transformer uses other amounts. If too few
  // such calls complete, it removes them all.
  void searchForCounterexamples(const Subset& subset, const Transformer& transformer,
                                std::vector<Hypothesis>& hypotheses) {
    unsigned completed = 0;
    for (std::size_t i = 0; i < kCounterexampleTries && !hypotheses.empty(); ++i) {
      const Call& call = random_.pick(challenges_.empty() || i % 4 == 0 ? calls_ : challenges_);
      const char character = characters_.empty() || i % 3 == 0
                                 ? kUsualCharacters[i / 3 % kUsualCharacters.size()]
                                 : random_.pick(characters_);
      const Amounts amounts{static_cast<int>(random_.between(1, 9)), static_cast<int>(random_.between(2, 5)),
                            static_cast<unsigned char>(character)};
      if (!runTransformed(call, subset, transformer, amounts)) continue;
      ++completed;
      std::erase_if(hypotheses, [&](const Hypothesis& hypothesis) {
        return check(hypothesis, call) == CheckResult::Fails;
      });
    }
    if (completed < kMinSupport) hypotheses.clear();
  }

  bool hasEnoughSupport(const Hypothesis& hypothesis) const {
    const auto outputOf = [&](std::size_t call) -> const Value& {
      return calls_[call].outputs[hypothesis.output];
    };
    return hypothesis.support.size() >= kMinSupport &&
           std::ranges::any_of(hypothesis.support, [&](std::size_t call) {
             return outputOf(call) != outputOf(hypothesis.support[0]);
           });
  }

  void tryTransformers(const Subset& subset) {
    for (const Transformer& transformer : transformers()) tryTransformer(subset, transformer);
  }

  void tryTransformer(const Subset& subset, const Transformer& transformer) {
    std::vector<Hypothesis> hypotheses;
    for (std::size_t output = 0; output < calls_[0].series.size(); ++output) {
      for (const Checker& checker : checkers()) hypotheses.push_back({output, &checker});
    }
    std::vector<ExampleTest> examples(calls_.size());
    for (std::size_t index = 0; index < calls_.size() && !hypotheses.empty(); ++index) {
      const Call& call = calls_[index];
      if (!runTransformed(call, subset, transformer)) continue;
      examples[index].test = changed_.inputs;
      for (Hypothesis& hypothesis : hypotheses) {
        const CheckResult outcome = check(hypothesis, call);
        if (outcome == CheckResult::Holds) hypothesis.support.push_back(index);
        if (outcome == CheckResult::Fails) hypothesis.checker = nullptr;
      }
      std::erase_if(hypotheses, [](const Hypothesis& hypothesis) { return hypothesis.checker == nullptr; });
    }

    std::erase_if(hypotheses, [&](const Hypothesis& hypothesis) { return !hasEnoughSupport(hypothesis); });
    searchForCounterexamples(subset, transformer, hypotheses);
    for (const Hypothesis& hypothesis : hypotheses) {
      const auto isStricter = [&](const Hypothesis& other) {
        return other.output == hypothesis.output && other.checker->name == hypothesis.checker->loosens;
      };
      if (std::ranges::any_of(hypotheses, isStricter)) continue;
      profile_.properties.push_back(propertyOf(subset, transformer, hypothesis));
      for (const std::size_t call : hypothesis.support) ++examples[call].properties;
    }
    // Keep only one example for each transformer and subset, so that the kept tests vary.
    if (!hypotheses.empty())
      examples_.push_back(std::move(*std::ranges::max_element(examples, {}, &ExampleTest::properties)));
  }

  Property propertyOf(const Subset& subset, const Transformer& transformer,
                      const Hypothesis& hypothesis) const {
    Property property{{}, std::string(transformer.name), std::string(hypothesis.checker->name)};
    for (const std::size_t input : subset) property.inputs.push_back(inputs_[input].name);
    const std::string& output = outputs_[hypothesis.output].name;
    if (output != "result" && output != "return") property.output = output;
    return property;
  }

  std::span<const Member> inputs_;
  std::span<const Member> outputs_;
  Random random_;
  Run run_;
  std::string_view characters_;

  std::vector<Call> calls_;
  std::vector<Call> challenges_;
  Call changed_;
  Series before_;
  Series after_;
  bool sawEffect_ = false;
  std::vector<ExampleTest> examples_;
  Profile profile_;
};

}  // namespace

Profile profile(std::span<const Member> inputs, std::span<const Member> outputs,
                std::span<const Values> tests, std::uint64_t seed, Run run, const Challenges& challenges) {
  if (inputs.empty()) return {.whyNone = "it has no input"};
  if (outputs.empty()) return {.whyNone = "it has no output"};
  return PropertySearch(inputs, outputs, seed, run, challenges).search(tests, challenges.inputs);
}

}  // namespace saber::metamorphic
