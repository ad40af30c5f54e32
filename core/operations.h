// Which functions make and change the objects of each class. The free functions answer that for one function,
// and `amplify` keeps those answers that a test can name. An OperationIndex collects them by class, for the
// workers that make arguments. saber needs it too, since a study depends on the code that made its arguments.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/program.h"

namespace saber {

enum class Making : std::uint8_t {
  Nothing,
  Constructs,
  ReturnsPointer,  // or a reference, or a smart pointer
  ReturnsValue,
  StoresPointer,  // through a `T**` parameter
  Initialises,    // a zeroed C struct, to which its first parameter points
};

// An object that a call makes.
struct Product {
  TypeRef type;
  Making making = Making::Nothing;
  std::uint32_t parameter = 0;  // the one that receives the object, if any does
  bool needsItsLike = false;    // the call also takes an object of that class
};

// An object that a call takes, as `this` or as a parameter.
struct Use {
  TypeRef type;
  bool isReceiver = false;  // `this`, or what a free function's first parameter points or refers to
  bool mayChange = false;
};

// Returns the target type of a pointer, reference or smart pointer, and any other type unchanged.
TypeRef pointee(const Program& program, TypeRef type);
// The class that a constructor builds, or the type that another function returns or returns a pointer to.
TypeRef returnedBy(const Program& program, FunctionId function);
// The type of the receiver (see Use), or void if there is none.
TypeRef receiverOf(const Program& program, FunctionId function);
// Objects stored through a `T**` come before the result, which is then usually a status.
std::vector<Product> productsOf(const Program& program, FunctionId function);
std::vector<Use> usesOf(const Program& program, FunctionId function);

struct Related {
  FunctionId function{};
  Making making = Making::Nothing;
  bool isOfRelative = false;    // it makes a derived class, or changes a base
  std::uint64_t offset = 0;     // of the base within the derived class
  std::uint32_t parameter = 0;  // as in Product
  bool isNamed = false;         // the user named it as a factory
};

// The calls that make and change an object without needing another of its class.
struct Operations {
  std::vector<Related> makers;  // the most direct first, and among those the ones with the fewest parameters
  std::vector<Related> steps;
};

class OperationIndex {
public:
  // A named factory is a maker even if it is static or not public. If a class has any, they are its only
  // makers.
  explicit OperationIndex(const Program& program, std::span<const FunctionId> namedFactories = {});

  // Returns at most a few dozen of each kind, however many the class has.
  Operations on(TypeRef type) const;

  // Covers the operations that making the function's arguments may call, and all that they reach.
  Hash hashFor(FunctionId function) const;

  const CodeBase* codeBaseOf(TypeRef type) const;
  // Tells apart classes of one name in unrelated files, if their fields differ.
  std::string identity(TypeRef type) const;

private:
  using Key = std::pair<const CodeBase*, std::string>;

  Key keyOf(TypeRef type) const { return {codeBaseOf(type), identity(type)}; }
  void add(FunctionId function, bool isNamed);
  void addMaker(TypeRef made, Related maker, int depth);
  void addSteps(TypeRef type, std::uint64_t offset, int depth, std::vector<Related>& steps) const;
  Hash hashFor(FunctionId function, unsigned nesting) const;

  const Program& program_;
  std::map<const Unit*, const CodeBase*> codeBases_;
  std::map<Key, Operations> operations_;
  mutable std::map<std::pair<Key, unsigned>, Hash> hashes_;
};

}  // namespace saber
