// Generates and mutates sequences of API calls, for the fuzzer that searches for new tests. When a call needs
// an object, the mutator also inserts the calls that make one. It remembers the sequences that have made an
// object successfully (recipes), and reuses them.
#pragma once

#include <map>

#include "generation/generator.h"
#include "profiler/sequences/sequence_runner.h"

namespace saber::profiler::sequences {

class SequenceMutator {
public:
  // The values of every call are generated from `constants` as well as from the constants in its own code.
  SequenceMutator(SequenceContext& shared, std::uint64_t seed, Constants constants)
      : shared_(shared),
        catalog_(shared.catalog),
        seed_(seed),
        random_(seed),
        constants_(std::move(constants)) {}

  // Appends a step, preceded by the steps that make its objects. Returns false if that is not possible.
  bool append(CallSequence& sequence, StepKindId kind);
  // Mutates the values of one step, most often the last.
  void changeValues(CallSequence& sequence);
  // Adds, repeats or removes a step before `end`, or gives a step another object. It may copy the last step
  // of `other`.
  void changeSteps(CallSequence& sequence, std::size_t end, const CallSequence& other);

  // Stores the ways in which the sequence made its objects as recipes.
  void learn(const CallSequence& sequence, std::span<const StepResult> results, bool isNovel);
  void addRecipe(Recipe recipe);
  std::vector<Recipe> recipes() const;
  bool canMake(const ClassInfo& cls) const;

  Random& random() { return random_; }

private:
  // A sequence under construction, and the position at which steps are inserted.
  struct Draft {
    CallSequence& sequence;
    std::size_t at;
    unsigned depth = 0;
  };

  // These return the index of the step that they added or chose, or kNoStep on failure.
  std::size_t add(Draft& draft, StepKindId kind, std::size_t object = kNoStep);
  std::size_t provide(Draft& draft, const ClassInfo& cls);
  std::size_t make(Draft& draft, const ClassInfo& cls);
  std::size_t applyRecipe(Draft& draft, const Recipe& recipe);
  std::size_t pickObject(const Draft& draft);

  std::vector<std::size_t> objectsBefore(const Draft& draft) const;
  bool takesSetters(const CallStep& maker) const;
  void addUse(Draft& draft, std::size_t object);
  void recreate(Draft& draft, std::size_t object);
  void relink(CallSequence& sequence);
  void changeValuesOf(CallSequence& sequence, std::size_t step);
  void reuseEarlierStrings(const Draft& draft, CallStep& step);
  generation::Generator& generatorOf(StepKindId kind);

  SequenceContext& shared_;
  StepCatalog& catalog_;
  std::uint64_t seed_;
  Random random_;
  Constants constants_;
  std::map<StepKindId, generation::Generator> generators_;
  std::map<StepKindId, std::vector<Recipe>> recipes_;           // by maker
  std::map<const ClassInfo*, std::vector<StepKindId>> proven_;  // the makers that have recipes
  std::map<const ClassInfo*, int> attempts_;                    // attempts to make a class that has no recipe
};

}  // namespace saber::profiler::sequences
