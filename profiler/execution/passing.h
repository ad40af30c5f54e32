// Classifies a parameter by its C++ type: a plain value, a buffer, a linked structure, an object, a stream or
// a callback. The class decides how saber builds an argument for it when it calls the user's function with
// generated inputs.
#pragma once

#include "profiler/execution/call_plan.h"
#include "profiler/execution/context.h"

namespace saber::profiler::execution {

enum class Passing : std::uint8_t {
  ByValue,
  Referent,  // a reference, or a pointer that can only point to a single value
  Buffer,    // a pointer or iterator to an unknown number of items
  Nodes,     // a pointer to a linked list or a tree
  Object,    // by value, reference or pointer
  Stream,
  Callback,
  Unbuildable,
};

struct Passed {
  Passing how = Passing::Unbuildable;
  TypeRef type;    // the parameter's type; for an iterator, the pointer inside it
  TypeRef target;  // what it points to, or `type` if it is not a pointer
  bool isIndirect = false;
  bool isWritable = false;
  Reason whyUnbuildable;

  // This is false for lists and trees, for which null is simply the empty value.
  bool mayBeNull() const {
    return type->kind == TypeKind::Pointer &&
           (how == Passing::Buffer || how == Passing::Referent || how == Passing::Object);
  }
};

// `nesting` is 0 for a parameter of the function under test, and one more for each level of constructors or
// methods that are called to make an object for it.

Passed classify(Context& context, TypeRef type, unsigned nesting);
Passed classifyTarget(Context& context, TypeRef target, unsigned nesting);
// The `nesting` for a parameter in a generated test. The test makes its own objects, and whatever it can
// write as a literal is generated whole, however large.
inline constexpr unsigned kInSourceCode = 100;

// In libstdc++, an iterator of a vector or a string wraps a pointer. Returns that pointer type, or any other
// type unchanged.
TypeRef withoutIterator(TypeRef type);

bool isCharacterPointer(TypeRef type);

// Whether values of the type can be generated and read back whole.
bool isPlain(Context& context, TypeRef type);
// Whether the function can be called only with Assumption::Everything, because of its types.
bool needsAssuming(Context& context, FunctionId function);
// The plan for Assumption::Everything. It needs no learning.
CallPlan assumingPlan(const Function& function);

// Guesses a plan from the types and names of the parameters, without running the function.
CallPlan guessPlan(Context& context, FunctionId function, unsigned nesting);

}  // namespace saber::profiler::execution
