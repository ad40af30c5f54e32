#include "profiler/sequences/sequence_mutator.h"

#include <algorithm>

#include "generation/mutator.h"

namespace saber::profiler::sequences {
namespace {

using By = ParamPlan::By;
using generation::InputStyle;

constexpr std::size_t kMaxSteps = 32;
constexpr unsigned kMaxDepth = 4;  // for objects that are made as arguments to make other objects
constexpr std::size_t kRecipesOfAMaker = 6;
constexpr int kAttemptsBeforeDeclaring = 60;
constexpr std::size_t kManyUses = 12;

template <class T>
void addAll(std::vector<T>& known, const std::vector<T>& more) {
  known.insert(known.end(), more.begin(), more.end());
}

}  // namespace

generation::Generator& SequenceMutator::generatorOf(StepKindId id) {
  if (const auto known = generators_.find(id); known != generators_.end()) return known->second;
  Constants all = constants_;
  std::vector<const Callable*> bodies;
  if (const Callable* callable = catalog_[id].callable) {
    bodies = callable->overrides;
    bodies.push_back(callable);
  }
  for (const Callable* body : bodies) {
    const Constants own = execution::constantsOf(shared_.context.program, body->id);
    addAll(all.integers, own.integers);
    addAll(all.reals, own.reals);
    addAll(all.strings, own.strings);
  }
  return generators_.try_emplace(id, mix(seed_, indexOf(id)), std::move(all)).first->second;
}

std::vector<std::size_t> SequenceMutator::objectsBefore(const Draft& draft) const {
  std::vector<std::size_t> objects;
  for (std::size_t i = 0; i < draft.at; ++i) {
    const StepKind& kind = catalog_[draft.sequence[i].kind];
    if (kind.gives) objects.push_back(i);
    if (kind.action == StepKind::Action::Release) std::erase(objects, draft.sequence[i].links[0]);
  }
  return objects;
}

// Picks an object at random. The more calls accept an object, the more likely it is to be picked.
std::size_t SequenceMutator::pickObject(const Draft& draft) {
  std::size_t chosen = kNoStep;
  std::size_t total = 0;
  for (const std::size_t object : objectsBefore(draft)) {
    const ClassInfo& cls = *catalog_[draft.sequence[object].kind].gives;
    std::size_t uses = takesSetters(draft.sequence[object]) ? cls.setters.size() : 0;
    for (const auto& [base, offset] : cls.bases) uses += base->uses.size();
    // Prefer later objects, because they have usually been built from the earlier ones.
    const std::size_t share = std::min(uses, kManyUses) * (object + 2);
    if (random_.below(total += share) < share) chosen = object;
  }
  return chosen;
}

// If a C library has a factory for a struct, assigning a field could break the struct's invariants.
bool SequenceMutator::takesSetters(const CallStep& maker) const {
  const StepKind& kind = catalog_[maker.kind];
  return kind.action == StepKind::Action::Declare || !kind.gives->isC;
}

// Reuses strings from earlier steps. A lookup finds what an earlier call stored only if both use the same
// key.
void SequenceMutator::reuseEarlierStrings(const Draft& draft, CallStep& step) {
  const auto textAt = [&](const CallStep& of, std::size_t i) {
    const Shape& shape = withoutMaybe(*catalog_[of.kind].shape->as<RecordShape>()->members[i].shape);
    const auto* text = isText(shape) ? shape.as<SequenceShape>() : nullptr;
    return text && !text->length && text->arrangement == Arrangement::AsGiven && of.values.items[i].isList()
               ? text
               : nullptr;
  };
  for (std::size_t i = 0; i < step.links.size() && draft.at > 0; ++i) {
    const SequenceShape* text = textAt(step, i);
    if (!text || random_.oneIn(3)) continue;
    std::size_t seen = 0;
    for (const CallStep& earlier : std::span(draft.sequence).first(draft.at)) {
      for (std::size_t j = 0; j < earlier.links.size(); ++j) {
        const SequenceShape* other = textAt(earlier, j);
        if (other && other->zeroFree == text->zeroFree && random_.oneIn(++seen))
          step.values.items[i] = earlier.values.items[j];
      }
    }
  }
}

// Inserts a step, and the steps that make its arguments. If `object` is given, it is passed as one of them.
std::size_t SequenceMutator::add(Draft& draft, StepKindId id, std::size_t object) {
  if (draft.sequence.size() >= kMaxSteps || !catalog_.prepare(id)) return kNoStep;
  const StepKind& kind = catalog_[id];
  CallStep step{id, std::vector(kind.params.size(), kNoStep)};
  std::size_t place = kNoStep;
  for (std::size_t i = 0, seen = 0; i < kind.params.size() && object != kNoStep; ++i) {
    const bool fits = kind.params[i].by == By::Object &&
                      catalog_[draft.sequence[object].kind].gives->offsetOf(*kind.params[i].ofClass);
    if (fits && (i == 0 || kind.action == StepKind::Action::Call) && random_.oneIn(++seen)) place = i;
  }
  for (std::size_t i = 0; i < kind.params.size(); ++i) {
    const ParamPlan& param = kind.params[i];
    if (param.by != By::Object || (i != place && param.isPointer() && random_.oneIn(16))) continue;
    step.links[i] = i == place ? object : provide(draft, *param.ofClass);
    // Functions are seldom meant to get the same object twice, so usually make another.
    if (i != place &&
        std::ranges::count(step.links, step.links[i]) + (step.links[i] == object && place > i) > 1 &&
        !random_.oneIn(6))
      step.links[i] = make(draft, *param.ofClass);
    if (step.links[i] == kNoStep && !param.isPointer()) return kNoStep;
  }
  generatorOf(id).make(step.values, *kind.shape, random_.oneIn(2) ? InputStyle::Plain : InputStyle::Any,
                       kind.isEntry ? 0 : random_.below(2));
  reuseEarlierStrings(draft, step);
  insertStep(draft.sequence, draft.at, std::move(step));
  return draft.at++;
}

std::size_t SequenceMutator::provide(Draft& draft, const ClassInfo& cls) {
  std::vector<std::size_t> objects = objectsBefore(draft);
  std::erase_if(objects,
                [&](std::size_t step) { return !catalog_[draft.sequence[step].kind].gives->offsetOf(cls); });
  if (objects.empty() || random_.oneIn(6)) return make(draft, cls);
  return random_.oneIn(2) ? objects.back() : random_.pick(objects);
}

std::size_t SequenceMutator::applyRecipe(Draft& draft, const Recipe& recipe) {
  if (draft.sequence.size() + recipe.sequence.size() > kMaxSteps || !catalog_.prepare(recipe.sequence))
    return kNoStep;
  const std::size_t start = draft.at;
  for (CallStep step : recipe.sequence) {
    for (std::size_t& link : step.links) link += link == kNoStep ? 0 : start;
    insertStep(draft.sequence, draft.at++, std::move(step));
  }
  return start + recipe.maker;
}

std::size_t SequenceMutator::make(Draft& draft, const ClassInfo& cls) {
  const std::vector<StepKindId>& proven = proven_[&cls];
  if (!proven.empty() && (draft.depth >= kMaxDepth - 1 || !random_.oneIn(3))) {
    // Pick two recipes at random, and use the shorter one.
    const Recipe& one = random_.pick(recipes_[random_.pick(proven)]);
    const Recipe& other = random_.pick(recipes_[random_.pick(proven)]);
    return applyRecipe(draft, other.sequence.size() < one.sequence.size() ? other : one);
  }
  if (draft.depth >= kMaxDepth) return kNoStep;
  const bool hasFailed =
      proven.empty() ? ++attempts_[&cls] > kAttemptsBeforeDeclaring : proven[0] == cls.declaration;
  const bool declares =
      cls.declaration && (!cls.hasOwnMaker || hasFailed) && (cls.makers.empty() || !random_.oneIn(4));
  if (!declares && cls.makers.empty()) return kNoStep;

  // Two makers are picked at random, and the one with fewer parameters is used.
  const auto cost = [&](StepKindId id) {
    const Function& function = shared_.context.program.function(catalog_[id].api.function);
    return function.parameters.size() + (function.kind == FunctionKind::Method ? 2 : 0);
  };
  ++draft.depth;
  const std::size_t object =
      add(draft, declares ? *cls.declaration
                          : std::ranges::min({random_.pick(cls.makers), random_.pick(cls.makers)}, {}, cost));
  if (object != kNoStep && declares && !cls.initialisers.empty() && !random_.oneIn(4))
    add(draft, random_.pick(cls.initialisers), object);
  if (object != kNoStep && takesSetters(draft.sequence[object]) && random_.oneIn(2)) {
    for (const StepKindId setter : catalog_[draft.sequence[object].kind].gives->setters) {
      if (random_.oneIn(2)) add(draft, setter, object);
    }
  }
  while (object != kNoStep && draft.depth <= 2 && random_.oneIn(2 * draft.depth)) addUse(draft, object);
  --draft.depth;
  return object;
}

void SequenceMutator::addUse(Draft& draft, std::size_t object) {
  const ClassInfo& cls = *catalog_[draft.sequence[object].kind].gives;
  std::vector<StepKindId> uses;
  for (const auto& [base, offset] : cls.bases) addAll(uses, base->uses);
  if (!cls.setters.empty() && takesSetters(draft.sequence[object]) && (uses.empty() || random_.oneIn(2)))
    uses = cls.setters;
  if (!uses.empty()) add(draft, random_.pick(uses), object);
}

// Frees the object and usually makes it again, which exposes any state that it left behind, such as files.
void SequenceMutator::recreate(Draft& draft, std::size_t object) {
  const CallStep maker = draft.sequence[object];
  if (add(draft, catalog_[maker.kind].gives->release, object) == kNoStep || random_.oneIn(3)) return;
  insertStep(draft.sequence, draft.at, maker);
  redirect(draft.sequence, draft.at + 1, object, draft.at);
}

void SequenceMutator::relink(CallSequence& sequence) {
  Draft draft{sequence, std::max(random_.below(sequence.size()), random_.below(sequence.size()))};
  const StepKind& kind = catalog_[sequence[draft.at].kind];
  const std::size_t index = random_.below(kind.params.size());
  if (kind.params.empty() || kind.params[index].by != By::Object) return;
  const ParamPlan& param = kind.params[index];
  const std::size_t object = param.isPointer() && random_.oneIn(6) ? kNoStep
                             : random_.oneIn(2)                    ? make(draft, *param.ofClass)
                                                                   : provide(draft, *param.ofClass);
  if (object != kNoStep || param.isPointer()) sequence[draft.at].links[index] = object;
}

bool SequenceMutator::append(CallSequence& sequence, StepKindId kind) {
  Draft draft{sequence, sequence.size()};
  return add(draft, kind) != kNoStep;
}

void SequenceMutator::changeValuesOf(CallSequence& sequence, std::size_t index) {
  CallStep& step = sequence[index];
  const Value relative = random_.oneIn(2) ? step.values : random_.pick(sequence).values;
  generation::Mutator(generatorOf(step.kind)).mutate(step.values, *catalog_[step.kind].shape, relative);
}

void SequenceMutator::changeValues(CallSequence& sequence) {
  const auto hasValues = [&](const CallStep& step) {
    const auto isValue = [](const Value& value) { return value.kind != ValueKind::Unknown; };
    return std::ranges::any_of(step.values.items, isValue);
  };
  std::size_t index = random_.oneIn(2) ? sequence.size() - 1 : random_.below(sequence.size());
  for (std::size_t tries = 0; tries < sequence.size() && !hasValues(sequence[index]); ++tries)
    index = random_.below(sequence.size());
  if (hasValues(sequence[index])) changeValuesOf(sequence, index);
}

void SequenceMutator::changeSteps(CallSequence& sequence, std::size_t end, const CallSequence& other) {
  Draft draft{sequence, random_.oneIn(2) ? end : random_.below(end + 1)};
  const std::size_t object = pickObject(draft);
  const std::size_t choice = random_.below(16);
  if (choice < 2 || object == kNoStep) return relink(sequence);
  if (choice == 2 && sequence.size() > 1) {
    if (CallSequence shorter = without(sequence, random_.below(sequence.size() - 1)); !shorter.empty())
      sequence = std::move(shorter);
  } else if (choice == 3 || choice == 4) {
    recreate(draft, object);
  } else if ((choice == 5 || choice == 6) && sequence.size() < kMaxSteps) {
    insertStep(sequence, draft.at, sequence[std::max(random_.below(draft.at), random_.below(draft.at))]);
    if (random_.oneIn(2) && !sequence[draft.at].values.items.empty()) changeValuesOf(sequence, draft.at);
  } else if (choice == 7) {
    if (const std::size_t copy = add(draft, other.back().kind); copy != kNoStep)
      sequence[copy].values = other.back().values;
  } else {
    addUse(draft, object);
  }
}

void SequenceMutator::learn(const CallSequence& sequence, std::span<const StepResult> results, bool isNovel) {
  for (std::size_t i = 0; i < sequence.size(); ++i) {
    if (!results[i].gave || catalog_[sequence[i].kind].isEntry) continue;
    const bool isFirst = !recipes_.contains(sequence[i].kind);
    if (!isFirst && !isNovel) continue;
    // Both states are worth keeping: the one before the last step led to new coverage, and the one after it
    // is new.
    const bool takesLast = results.back().completed && random_.oneIn(2);
    const std::size_t end = isFirst ? i + 1 : std::max(i + 1, sequence.size() - !takesLast);
    Recipe recipe = recipeFor(sequence, i, end);
    const auto isUnusable = [&](const CallStep& step) {
      const StepKind& kind = catalog_[step.kind];
      return kind.isEntry || (kind.action == StepKind::Action::Release && step.links[0] == recipe.maker);
    };
    if (std::ranges::none_of(recipe.sequence, isUnusable)) addRecipe(std::move(recipe));
  }
}

void SequenceMutator::addRecipe(Recipe recipe) {
  const StepKindId maker = recipe.sequence[recipe.maker].kind;
  std::vector<Recipe>& known = recipes_[maker];
  if (known.empty()) {
    for (const auto& [base, offset] : catalog_[maker].gives->bases) proven_[base].push_back(maker);
  }
  if (std::ranges::count(known, recipe.sequence, &Recipe::sequence) > 0) return;
  known.push_back(std::move(recipe));
  // If there are too many, drop one at random, but never the shortest.
  std::ranges::stable_sort(known, {}, [](const Recipe& each) { return each.sequence.size(); });
  if (known.size() > kRecipesOfAMaker) known.erase(known.begin() + 1 + random_.below(kRecipesOfAMaker));
}

std::vector<Recipe> SequenceMutator::recipes() const {
  std::vector<Recipe> all;
  for (const auto& [maker, known] : recipes_) addAll(all, known);
  return all;
}

bool SequenceMutator::canMake(const ClassInfo& cls) const {
  const auto found = proven_.find(&cls);
  return found != proven_.end() && !found->second.empty();
}

}  // namespace saber::profiler::sequences
