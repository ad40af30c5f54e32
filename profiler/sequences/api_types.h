// Descriptions of the user's API, from which test generation builds call sequences: how to pass each
// parameter (ParamPlan), how to call a function (Callable), how to make, inspect and free the objects of a
// class (ClassInfo), and what one statement of a test can do (StepKind). ApiModel and StepCatalog fill them
// in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/type_traits.h"
#include "evidence/test_generation.h"
#include "profiler/execution/arguments.h"
#include "profiler/sequences/call_sequence.h"

namespace saber::profiler::sequences {

struct ClassInfo;

// Spare bytes after the memory for a result, because a thunk may store it as whole registers.
inline constexpr std::size_t kResultPadding = 16;

// How a test writes one argument.
struct ParamPlan {
  enum class By : std::uint8_t {
    // A slot builds these from a generated value.
    Literal,   // by value, or by a reference that cannot write
    Variable,  // a pointer or a reference to one value
    Text,      // a C string
    Array,
    OutArray,  // an array that is only written
    Stream,
    Length,  // the length of the array `buffer`, or a pointer to its end; that array's slot passes it
    // The SequenceRunner passes these.
    Object,      // an object of an earlier step
    OutPointer,  // a `T**` through which the function returns a new object
    Callback,    // a function that only returns 0, 1 or -1
    Null,        // a pointer to what a test cannot make
  };

  By by = By::Null;
  std::string name;
  TypeRef type;
  TypeRef target;                          // what `type` points or refers to; otherwise `type`
  const layout::Layout* layout = nullptr;  // of `target`, or of a callback's result
  ClassInfo* ofClass = nullptr;
  std::size_t argument = 0;  // its position in the call, counting `this`
  const execution::Slot* slot = nullptr;
  std::size_t buffer = 0;
  bool isGuessed = false;  // it is not certain how much memory the function may access

  bool isPointer() const { return type->kind == TypeKind::Pointer; }
  bool isWritable() const {
    return (isPointer() || type->kind == TypeKind::Reference) && !type->targetIsConst;
  }
  // Whether its value is a list of one item. That tells a null argument from a pointer to a variable that is
  // itself null or empty.
  bool isWrapped() const { return by <= By::Variable && isIndirect(type) && layout->shape.as<MaybeShape>(); }
};

struct Callable {
  FunctionId id{};
  const Function* function = nullptr;
  abi::Thunk thunk = nullptr;
  const void* address = nullptr;
  // It is called through a base class, so only on objects whose vtable contains it.
  bool isVirtual = false;
  std::vector<const Callable*> overrides;  // the other methods that the same virtual call may reach
  bool isOverloaded = false;
  std::vector<ParamPlan> params;  // for a method, the first one is `this`
  execution::SlotList slots;

  TypeRef result;
  ClassInfo* made = nullptr;               // the class that it constructs, returns, or returns a pointer to
  std::vector<const void*> owningGlobals;  // the global pointers that may own its result
  bool usesMalloc = false;                 // it allocates its result with malloc, not with `new[]`

  // Returns the thunk of the method that a compiled call on this object would run, or null if that is
  // unknown.
  abi::Thunk thunkFor(const std::byte* object) const;
};

struct Destructor {
  void* address = nullptr;
  bool isOwn = false;  // it belongs to the class itself, not to a derived class
};

struct ClassInfo {
  TypeRef type;
  // The class itself and its public bases, with their offsets.
  std::vector<std::pair<ClassInfo*, std::size_t>> bases;
  bool isC = false;  // a C function makes it

  std::vector<StepKindId> makers;  // the calls that make an object of this class or of a derived one
  std::optional<StepKindId> declaration;
  std::vector<StepKindId> initialisers;  // the init functions that usually follow the declaration
  bool hasOwnMaker = false;              // a constructor or factory exists, so `T x{};` is the last resort
  std::vector<StepKindId> uses;          // the calls that take it
  std::vector<StepKindId> setters;
  StepKindId release{};

  // ApiModel::complete fills in the members below.
  bool isComplete = false;
  // Its getters. They take only the object, change nothing, and return a comparable value or an object that
  // has such getters.
  std::vector<const Callable*> getters;
  const Callable* destroyer = nullptr;  // a function that frees it
  std::vector<Destructor> destructors;  // those of the derived classes, then its own
  bool canBeDestroyed = true;           // its destructor is public

  // Returns the offset of `base` in this class, or nothing if this class neither is `base` nor derives from
  // it.
  std::optional<std::size_t> offsetOf(const ClassInfo& base) const;
};

// One thing that a statement of a test can do, such as calling a particular function.
struct StepKind {
  enum class Action : std::uint8_t {
    Call,
    Declare,  // `T x{};`
    Set,      // assigns a public field; the parameters are the object and the value
    Release,  // `delete x;`, or whatever frees an object of its class
  };
  struct Setting {
    ParamPlan param;
    std::byte* address;
  };

  Action action = Action::Call;
  evidence::ApiFunction api;
  ClassInfo* gives = nullptr;
  // Whether this is an entry point to the function under test. An entry point is also tried with null
  // buffers, and with generated values for globals.
  bool isEntry = false;
  std::size_t offset = 0;  // for Set, the offset of the field

  // StepCatalog::prepare fills in the members below.
  const Callable* callable = nullptr;
  std::vector<ParamPlan> params;
  const execution::SlotList* slots = nullptr;
  std::vector<Setting> globals;
  const Shape* shape = nullptr;  // the shape of CallStep::values
  Reason whyNot;
};

// Whether a virtual call on the object could reach this function.
bool dispatchesTo(const std::byte* object, const void* function);

}  // namespace saber::profiler::sequences
