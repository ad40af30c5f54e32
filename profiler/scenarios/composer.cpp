#include "profiler/scenarios/composer.h"

#include <algorithm>

#include "profiler/generation/mutator.h"
#include "profiler/study/search.h"

namespace saber::profiler {
namespace {

using By = Supply::By;
using generation::Taste;

constexpr std::size_t kMostActs = 32;
constexpr unsigned kDeepest = 4;  // of objects within the arguments that make objects
constexpr std::size_t kRecipesOfAMaker = 6;
constexpr int kAttemptsBeforeDeclaring = 60;
constexpr std::size_t kManyUses = 12;

template <class T>
void addAll(std::vector<T>& known, const std::vector<T>& more) {
  known.insert(known.end(), more.begin(), more.end());
}

}  // namespace

generation::Generator& Composer::generatorOf(MoveId id) {
  if (const auto known = generators_.find(id); known != generators_.end()) return known->second;
  Constants all = constants_;
  std::vector<const Callable*> bodies;
  if (const Callable* callable = repertoire_[id].callable) {
    bodies = callable->overrides;
    bodies.push_back(callable);
  }
  for (const Callable* body : bodies) {
    const Constants own = constantsOf(stage_.context.program, body->id);
    addAll(all.integers, own.integers);
    addAll(all.reals, own.reals);
    addAll(all.strings, own.strings);
  }
  return generators_.try_emplace(id, mix(seed_, indexOf(id)), std::move(all)).first->second;
}

std::vector<std::size_t> Composer::objectsBefore(const Draft& draft) const {
  std::vector<std::size_t> objects;
  for (std::size_t i = 0; i < draft.at; ++i) {
    const Move& move = repertoire_[draft.script[i].move];
    if (move.gives) objects.push_back(i);
    if (move.kind == Move::Kind::Release) std::erase(objects, draft.script[i].links[0]);
  }
  return objects;
}

// The more can be done with one, the likelier it is.
std::size_t Composer::pickObject(const Draft& draft) {
  std::size_t chosen = kNoAct;
  std::size_t total = 0;
  for (const std::size_t object : objectsBefore(draft)) {
    const Class& cast = *repertoire_[draft.script[object].move].gives;
    std::size_t uses = takesSetters(draft.script[object]) ? cast.setters.size() : 0;
    for (const auto& [base, offset] : cast.bases) uses += base->uses.size();
    // What the later acts work on has usually been built from the earlier objects.
    const std::size_t share = std::min(uses, kManyUses) * (object + 2);
    if (random_.below(total += share) < share) chosen = object;
  }
  return chosen;
}

// Where a C library has factories, setting a field would break what they keep true.
bool Composer::takesSetters(const Act& maker) const {
  const Move& move = repertoire_[maker.move];
  return move.kind == Move::Kind::Declare || !move.gives->isC;
}

// The same name or key in two calls is what makes the second find the work of the first.
void Composer::echoEarlierValues(const Draft& draft, Act& act) {
  const Move& move = repertoire_[act.move];
  for (std::size_t i = 0; i < move.supplies.size() && draft.at > 0; ++i) {
    const Supply& supply = move.supplies[i];
    if (!supply.layout || !isText(*move.shape->as<RecordShape>()->members[i].shape) || random_.oneIn(3))
      continue;
    std::size_t seen = 0;
    for (const Act& earlier : std::span(draft.script).first(draft.at)) {
      const Move& other = repertoire_[earlier.move];
      for (std::size_t j = 0; j < other.supplies.size(); ++j) {
        const bool isAlike = other.supplies[j].by == supply.by && !supply.length &&
                             earlier.values.items[j].isList() &&
                             other.supplies[j].target->name == supply.target->name;
        if (isAlike && random_.oneIn(++seen)) act.values.items[i] = earlier.values.items[j];
      }
    }
  }
}

// With `object` for one of its parameters.
std::size_t Composer::add(Draft& draft, MoveId id, std::size_t object) {
  if (draft.script.size() >= kMostActs || !repertoire_.prepare(id)) return kNoAct;
  const Move& move = repertoire_[id];
  Act act{id, std::vector(move.supplies.size(), kNoAct)};
  std::size_t place = kNoAct;
  for (std::size_t i = 0, seen = 0; i < move.supplies.size() && object != kNoAct; ++i) {
    const bool fits = move.supplies[i].by == By::Object &&
                      repertoire_[draft.script[object].move].gives->offsetOf(*move.supplies[i].ofClass);
    if (fits && (i == 0 || move.kind == Move::Kind::Call) && random_.oneIn(++seen)) place = i;
  }
  for (std::size_t i = 0; i < move.supplies.size(); ++i) {
    const Supply& supply = move.supplies[i];
    if (supply.by != By::Object || (i != place && supply.isPointer() && random_.oneIn(16))) continue;
    act.links[i] = i == place ? object : provide(draft, *supply.ofClass);
    // The same object twice is seldom what a function is for.
    if (i != place &&
        std::ranges::count(act.links, act.links[i]) + (act.links[i] == object && place > i) > 1 &&
        !random_.oneIn(6))
      act.links[i] = make(draft, *supply.ofClass);
    if (act.links[i] == kNoAct && !supply.isPointer()) return kNoAct;
  }
  generatorOf(id).make(act.values, *move.shape, random_.oneIn(2) ? Taste::Plain : Taste::Any,
                       move.isSubject ? 0 : random_.below(2));
  echoEarlierValues(draft, act);
  insertAct(draft.script, draft.at, std::move(act));
  return draft.at++;
}

std::size_t Composer::provide(Draft& draft, const Class& cast) {
  std::vector<std::size_t> objects = objectsBefore(draft);
  std::erase_if(objects,
                [&](std::size_t act) { return !repertoire_[draft.script[act].move].gives->offsetOf(cast); });
  if (objects.empty() || random_.oneIn(6)) return make(draft, cast);
  return random_.oneIn(2) ? objects.back() : random_.pick(objects);
}

std::size_t Composer::follow(Draft& draft, const Recipe& recipe) {
  if (draft.script.size() + recipe.script.size() > kMostActs || !repertoire_.prepare(recipe.script))
    return kNoAct;
  const std::size_t start = draft.at;
  for (Act act : recipe.script) {
    for (std::size_t& link : act.links) link += link == kNoAct ? 0 : start;
    insertAct(draft.script, draft.at++, std::move(act));
  }
  return start + recipe.maker;
}

std::size_t Composer::make(Draft& draft, const Class& cast) {
  const std::vector<MoveId>& proven = proven_[&cast];
  if (!proven.empty() && (draft.depth >= kDeepest - 1 || !random_.oneIn(3))) {
    // Of two, the shorter.
    const Recipe& one = random_.pick(recipes_[random_.pick(proven)]);
    const Recipe& other = random_.pick(recipes_[random_.pick(proven)]);
    return follow(draft, other.script.size() < one.script.size() ? other : one);
  }
  if (draft.depth >= kDeepest) return kNoAct;
  const bool hasFailed =
      proven.empty() ? ++attempts_[&cast] > kAttemptsBeforeDeclaring : proven[0] == cast.declaration;
  const bool declares =
      cast.declaration && (!cast.hasOwnMaker || hasFailed) && (cast.makers.empty() || !random_.oneIn(4));
  if (!declares && cast.makers.empty()) return kNoAct;

  // Of two, the one that takes less.
  const auto cost = [&](MoveId id) {
    const Function& function = stage_.context.program.function(repertoire_[id].access.function);
    return function.parameters.size() + (function.kind == FunctionKind::Method ? 2 : 0);
  };
  ++draft.depth;
  const std::size_t object = add(
      draft, declares ? *cast.declaration
                      : std::ranges::min({random_.pick(cast.makers), random_.pick(cast.makers)}, {}, cost));
  if (object != kNoAct && takesSetters(draft.script[object]) && random_.oneIn(2)) {
    for (const MoveId setter : repertoire_[draft.script[object].move].gives->setters) {
      if (random_.oneIn(2)) add(draft, setter, object);
    }
  }
  while (object != kNoAct && draft.depth <= 2 && random_.oneIn(2 * draft.depth)) addStep(draft, object);
  --draft.depth;
  return object;
}

void Composer::addStep(Draft& draft, std::size_t object) {
  const Class& cast = *repertoire_[draft.script[object].move].gives;
  std::vector<MoveId> steps;
  for (const auto& [base, offset] : cast.bases) addAll(steps, base->uses);
  if (!cast.setters.empty() && takesSetters(draft.script[object]) && (steps.empty() || random_.oneIn(2)))
    steps = cast.setters;
  if (!steps.empty()) add(draft, random_.pick(steps), object);
}

// Frees the object and makes it again, which shows what it has left behind.
void Composer::renew(Draft& draft, std::size_t object) {
  const Act maker = draft.script[object];
  if (add(draft, repertoire_[maker.move].gives->release, object) == kNoAct || random_.oneIn(3)) return;
  insertAct(draft.script, draft.at, maker);
  redirect(draft.script, draft.at + 1, object, draft.at);
}

void Composer::relink(Script& script) {
  Draft draft{script, std::max(random_.below(script.size()), random_.below(script.size()))};
  const Move& move = repertoire_[script[draft.at].move];
  const std::size_t index = random_.below(move.supplies.size());
  if (move.supplies.empty() || move.supplies[index].by != By::Object) return;
  const Supply& supply = move.supplies[index];
  const std::size_t object = supply.isPointer() && random_.oneIn(6) ? kNoAct
                             : random_.oneIn(2)                     ? make(draft, *supply.ofClass)
                                                                    : provide(draft, *supply.ofClass);
  if (object != kNoAct || supply.isPointer()) script[draft.at].links[index] = object;
}

bool Composer::append(Script& script, MoveId move) {
  Draft draft{script, script.size()};
  return add(draft, move) != kNoAct;
}

void Composer::changeValuesOf(Script& script, std::size_t index) {
  Act& act = script[index];
  const Value relative = random_.oneIn(2) ? act.values : random_.pick(script).values;
  generation::Mutator(generatorOf(act.move)).mutate(act.values, *repertoire_[act.move].shape, relative);
}

void Composer::changeValues(Script& script) {
  const auto hasValues = [&](const Act& act) {
    const auto isValue = [](const Value& value) { return value.kind != ValueKind::Unknown; };
    return std::ranges::any_of(act.values.items, isValue);
  };
  std::size_t index = random_.oneIn(2) ? script.size() - 1 : random_.below(script.size());
  for (std::size_t tries = 0; tries < script.size() && !hasValues(script[index]); ++tries)
    index = random_.below(script.size());
  if (hasValues(script[index])) changeValuesOf(script, index);
}

void Composer::changeActs(Script& script, std::size_t end, const Script& other) {
  Draft draft{script, random_.oneIn(2) ? end : random_.below(end + 1)};
  const std::size_t object = pickObject(draft);
  const std::size_t choice = random_.below(16);
  if (choice < 2 || object == kNoAct) return relink(script);
  if (choice == 2 && script.size() > 1) {
    if (Script shorter = without(script, random_.below(script.size() - 1)); !shorter.empty())
      script = std::move(shorter);
  } else if (choice == 3 || choice == 4) {
    renew(draft, object);
  } else if ((choice == 5 || choice == 6) && script.size() < kMostActs) {
    insertAct(script, draft.at, script[std::max(random_.below(draft.at), random_.below(draft.at))]);
    if (random_.oneIn(2) && !script[draft.at].values.items.empty()) changeValuesOf(script, draft.at);
  } else if (choice == 7) {
    if (const std::size_t copy = add(draft, other.back().move); copy != kNoAct)
      script[copy].values = other.back().values;
  } else {
    addStep(draft, object);
  }
}

void Composer::learn(const Script& script, std::span<const Take> takes, bool isNovel) {
  for (std::size_t i = 0; i < script.size(); ++i) {
    if (!takes[i].gave || repertoire_[script[i].move].isSubject) continue;
    const bool isFirst = !recipes_.contains(script[i].move);
    if (!isFirst && !isNovel) continue;
    // The state before the last act has proved to be of use, and the one after it is new.
    const bool takesLast = takes.back().completed && random_.oneIn(2);
    const std::size_t end = isFirst ? i + 1 : std::max(i + 1, script.size() - !takesLast);
    Recipe recipe = recipeFor(script, i, end);
    const auto spoils = [&](const Act& act) {
      const Move& move = repertoire_[act.move];
      return move.isSubject || (move.kind == Move::Kind::Release && act.links[0] == recipe.maker);
    };
    if (std::ranges::none_of(recipe.script, spoils)) addRecipe(std::move(recipe));
  }
}

void Composer::addRecipe(Recipe recipe) {
  const MoveId maker = recipe.script[recipe.maker].move;
  std::vector<Recipe>& known = recipes_[maker];
  if (known.empty()) {
    for (const auto& [base, offset] : repertoire_[maker].gives->bases) proven_[base].push_back(maker);
  }
  if (std::ranges::count(known, recipe.script, &Recipe::script) > 0) return;
  known.push_back(std::move(recipe));
  // The shortest stays.
  std::ranges::stable_sort(known, {}, [](const Recipe& each) { return each.script.size(); });
  if (known.size() > kRecipesOfAMaker) known.erase(known.begin() + 1 + random_.below(kRecipesOfAMaker));
}

std::vector<Recipe> Composer::recipes() const {
  std::vector<Recipe> all;
  for (const auto& [maker, known] : recipes_) addAll(all, known);
  return all;
}

bool Composer::canMake(const Class& cast) const {
  const auto found = proven_.find(&cast);
  return found != proven_.end() && !found->second.empty();
}

}  // namespace saber::profiler
