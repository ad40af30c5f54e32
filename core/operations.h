// Which functions make and change the objects of each class. Workers call them; saber needs to know them too,
// since a study of a function depends on the code that made its arguments.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/program.h"

namespace saber {

enum class Making : std::uint8_t { Nothing, Constructs, ReturnsPointer, ReturnsValue };

struct Related {
  FunctionId function{};
  Making making = Making::Nothing;
  bool isOfRelative = false;  // it makes a derived class, or changes a base
  std::uint64_t offset = 0;   // of the base within the derived class
};

struct Operations {
  std::vector<Related> makers;  // those with the fewest parameters first
  std::vector<Related> steps;
};

class OperationIndex {
public:
  explicit OperationIndex(const Program& program);

  Operations on(TypeRef type) const;

  // Covers the operations that making the function's arguments may call, and all that they reach.
  Hash hashFor(FunctionId function) const;

  const CodeBase* codeBaseOf(TypeRef type) const;
  // Tells apart classes of one name in unrelated files, if their fields differ.
  std::string identity(TypeRef type) const;

private:
  using Key = std::pair<const CodeBase*, std::string>;

  Key keyOf(TypeRef type) const { return {codeBaseOf(type), identity(type)}; }
  void add(FunctionId function);
  void addMaker(TypeRef made, Related maker, int depth);
  void addSteps(TypeRef type, std::uint64_t offset, int depth, std::vector<Related>& steps) const;
  Hash hashFor(FunctionId function, unsigned nesting) const;

  const Program& program_;
  std::map<const Unit*, const CodeBase*> codeBases_;
  std::map<Key, Operations> operations_;
  mutable std::map<std::pair<Key, unsigned>, Hash> hashes_;
};

}  // namespace saber
