// Writes new scripts, and changes old ones a little.
#pragma once

#include <map>

#include "profiler/generation/generator.h"
#include "profiler/scenarios/performance.h"

namespace saber::profiler {

class Composer {
public:
  // `constants` are offered to every call, beside those of its own code.
  Composer(Stage& stage, std::uint64_t seed, Constants constants)
      : stage_(stage),
        repertoire_(stage.repertoire),
        seed_(seed),
        random_(seed),
        constants_(std::move(constants)) {}

  // Adds the move at the end, with whatever makes its objects. False if nothing does.
  bool append(Script& script, MoveId move);
  // Changes an act's values, mostly the last one's.
  void changeValues(Script& script);
  // Adds, repeats, removes or relinks an act before `end`. It may copy one from `other`.
  void changeActs(Script& script, std::size_t end, const Script& other);

  // Notes how the script made its objects, so that others can do the same.
  void learn(const Script& script, std::span<const Take> takes, bool isNovel);
  void addRecipe(Recipe recipe);
  std::vector<Recipe> recipes() const;
  bool canMake(const Class& cast) const;

  Random& random() { return random_; }

private:
  // Where acts are being added.
  struct Draft {
    Script& script;
    std::size_t at;
    unsigned depth = 0;
  };

  // These give the act, or kNoAct.
  std::size_t add(Draft& draft, MoveId move, std::size_t object = kNoAct);
  std::size_t provide(Draft& draft, const Class& cast);
  std::size_t make(Draft& draft, const Class& cast);
  std::size_t follow(Draft& draft, const Recipe& recipe);
  std::size_t pickObject(const Draft& draft);

  std::vector<std::size_t> objectsBefore(const Draft& draft) const;
  bool takesSetters(const Act& maker) const;
  void addStep(Draft& draft, std::size_t object);
  void renew(Draft& draft, std::size_t object);
  void relink(Script& script);
  void changeValuesOf(Script& script, std::size_t act);
  void echoEarlierValues(const Draft& draft, Act& act);
  generation::Generator& generatorOf(MoveId move);

  Stage& stage_;
  Repertoire& repertoire_;
  std::uint64_t seed_;
  Random random_;
  Constants constants_;
  std::map<MoveId, generation::Generator> generators_;
  std::map<MoveId, std::vector<Recipe>> recipes_;       // by maker
  std::map<const Class*, std::vector<MoveId>> proven_;  // the makers that have recipes
  std::map<const Class*, int> attempts_;                // at making one without a recipe
};

}  // namespace saber::profiler
