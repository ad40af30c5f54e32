// The functions and classes that a scenario is made of.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "profiler/evidence/scenario.h"
#include "profiler/execution/context.h"
#include "profiler/scenarios/script.h"

namespace saber::profiler {

struct Class;

// How a test supplies one parameter.
struct Supply {
  enum class By : std::uint8_t {
    Literal,   // by value, or by a reference that cannot write
    Variable,  // a pointer or a reference to one value
    Text,      // a C string
    Array,
    Room,    // an array that is only written
    Length,  // of the array `buffer`, or a pointer to its end
    Object,
    Receiver,  // a `T**` that is given a new object
    Stream,
    Callback,  // a function that does nothing
    Null,      // a pointer to what a test cannot make
  };

  By by = By::Null;
  std::string name;
  TypeRef type;
  TypeRef target;                          // what `type` points or refers to, or itself
  const layout::Layout* layout = nullptr;  // of `target`
  Class* ofClass = nullptr;
  std::size_t buffer = 0;
  std::optional<std::uint32_t> length;
  bool isGuessed = false;  // how much the function may touch is not known for sure

  bool isPointer() const { return type->kind == TypeKind::Pointer; }
  bool isWritable() const {
    return (isPointer() || type->kind == TypeKind::Reference) && !type->targetIsConst;
  }
};

struct Callable {
  FunctionId id{};
  const Function* function = nullptr;
  abi::Thunk thunk = nullptr;
  const void* address = nullptr;
  bool isVirtual = false;  // it is called through a base, and so only on objects whose vtable holds it
  std::vector<const Callable*> overrides;  // the others that the same call may get to
  bool isOverloaded = false;
  std::vector<Supply> supplies;  // a method's start with its object

  TypeRef result;
  Class* made = nullptr;             // the class that it constructs, returns, or returns a pointer to
  std::vector<const void*> keepers;  // the global pointers that may own its result
  bool usesMalloc = false;           // rather than `new[]`

  // What a compiled call on the object would run. Null if that is not known.
  abi::Thunk thunkFor(const std::byte* object) const;
};

struct Destructor {
  void* address = nullptr;
  bool isOwn = false;  // of the class itself, not of one derived from it
};

struct Class {
  TypeRef type;
  std::vector<std::pair<Class*, std::size_t>> bases;  // itself and the public ones, with their offsets
  bool isC = false;                                   // a C function makes it

  std::vector<MoveId> makers;  // of it, and of the classes derived from it
  std::optional<MoveId> declaration;
  bool hasOwnMaker = false;  // so a declaration is the last resort
  std::vector<MoveId> uses;  // the calls that take it
  std::vector<MoveId> setters;
  MoveId release{};

  // Casting::complete finds these.
  bool isComplete = false;
  // They take nothing else, change nothing, and give a plain value or an object that has such observers.
  std::vector<const Callable*> observers;
  const Callable* destroyer = nullptr;  // a function that frees it
  std::vector<Destructor> destructors;  // those of the derived classes, then its own
  bool canBeDestroyed = true;           // its destructor is public

  // Nothing unless it is that class or derives from it.
  std::optional<std::size_t> offsetOf(const Class& base) const;
};

// What one statement of a test can do.
struct Move {
  enum class Kind : std::uint8_t {
    Call,
    Declare,  // `T x{};`
    Set,      // a public field: its supplies are the object and the value
    Release,  // `delete x;`, or whatever frees an object of its class
  };
  struct Setting {
    Supply supply;
    std::byte* address;
  };

  Kind kind = Kind::Call;
  Access access;
  Class* gives = nullptr;
  // A way in to the function under test. It is also given null buffers, and values for globals.
  bool isSubject = false;
  std::size_t offset = 0;  // of the field

  // Repertoire::prepare finds these.
  const Callable* callable = nullptr;
  std::vector<Supply> supplies;
  std::vector<Setting> globals;
  const Shape* shape = nullptr;  // of an Act's values
  std::string whyNot;
};

// Whether a virtual call on the object could get to this function.
bool dispatchesTo(const std::byte* object, const void* function);

}  // namespace saber::profiler
