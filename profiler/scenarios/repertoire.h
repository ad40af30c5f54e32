// Every statement that a test of a Surface can make, by the classes that it takes and gives.
#pragma once

#include <deque>

#include "profiler/scenarios/casting.h"

namespace saber::profiler {

class Repertoire {
public:
  // Loads no code.
  Repertoire(Context& context, const Surface& surface, Literals& literals);

  // The call as any script makes it.
  std::optional<MoveId> find(const Access& access) const;
  // For a destructor, the release of its class.
  MoveId addSubject(const Access& access);

  // Loads its code, which ends any call in progress. False if a test cannot make it; the move says why.
  bool prepare(MoveId id);
  bool prepare(const Script& script);

  const Move& operator[](MoveId id) const { return moves_[indexOf(id)]; }
  // Of `valuesOf(script)`.
  Shape shapeOf(const Script& script) const;

private:
  MoveId add(Move move);
  Class* givenBy(FunctionId function);
  void addCall(const Access& access);
  void addMovesOf(Class& cast);
  void addSetter(Class& cast, const Field& field);
  void addGlobals(Move& move);
  const Shape* shapeOf(const Supply& supply, bool isOfSubject);

  Context& context_;
  const Program& program_;
  Literals& literals_;
  Casting casting_;
  std::deque<Move> moves_;
};

}  // namespace saber::profiler
