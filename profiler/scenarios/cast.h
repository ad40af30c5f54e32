// The functions and classes that a scenario is made of.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "profiler/execution/context.h"

namespace saber::profiler {

struct Class;

// How a test supplies one parameter. Each takes one item of a Call's value.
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
    Null,  // a pointer to what a test cannot make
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
  bool isOverloaded = false;
  std::vector<Supply> supplies;  // a method's start with its object

  TypeRef result;
  Class* made = nullptr;             // the class that it constructs, returns, or returns a pointer to
  std::vector<const void*> keepers;  // the global pointers that may own its result
  bool usesMalloc = false;           // rather than `new[]`
};

// Gives a value to a public field.
struct Setter {
  Supply supply;
  std::size_t offset = 0;
};

struct Class {
  // In a value, the makers that are no functions.
  static constexpr Hash kZeroed = 1;   // `T x{};`
  static constexpr Hash kEarlier = 2;  // one that the scenario has made already

  TypeRef type;
  std::map<Hash, const Callable*> operations;
  std::map<Hash, Setter> setters;
  std::vector<const Callable*> observers;  // that take nothing else, change nothing, and give a plain value
  const Callable* destroyer = nullptr;     // a C library's function that frees it
  // Its own and those of the derived classes.
  std::vector<const Callable*> destructors;
  bool canBeDestroyed = true;  // its destructor is public
  bool isC = false;
};

// Where a `base` lies in a `derived`. Nothing unless it is that class or a public base of it.
std::optional<std::size_t> offsetOfBase(const Program& program, TypeRef derived, const std::string& base);

// Whether a virtual call on the object could get to this function.
bool dispatchesTo(const std::byte* object, const void* function);

}  // namespace saber::profiler
