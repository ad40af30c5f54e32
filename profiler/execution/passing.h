// What kind of thing a parameter passes, as far as its type tells.
#pragma once

#include <optional>

#include "profiler/execution/context.h"
#include "profiler/execution/plan.h"

namespace saber::profiler {

enum class Passing : std::uint8_t {
  ByValue,
  Referent,  // a reference, or a pointer that can only be to one thing
  Buffer,    // a pointer or iterator whose extent must be learned
  Nodes,     // a pointer to a linked list or a tree
  Object,    // by value, reference or pointer
  Stream,
  Callback,
  Unbuildable,
};

struct Passed {
  Passing how = Passing::Unbuildable;
  TypeRef type;    // with an iterator unwrapped to its pointer
  TypeRef target;  // what it points to, or `type` if it is no pointer
  bool isIndirect = false;
  bool isWritable = false;
  std::string whyUnbuildable;

  // Lists and trees are left out: for them null is just the empty one.
  bool mayBeNull() const {
    return type->kind == TypeKind::Pointer &&
           (how == Passing::Buffer || how == Passing::Referent || how == Passing::Object);
  }
};

// `nesting` counts the constructors and methods that the parameter is inside of, while making an object.
Passed classify(Context& context, TypeRef type, unsigned nesting);
Passed classifyTarget(Context& context, TypeRef target, unsigned nesting);

// libstdc++'s iterators of vectors and strings are pointers in a wrapper.
TypeRef withoutIterator(TypeRef type);

bool isCharacterPointer(TypeRef type);

// The plan for a function that has not been watched, from its types and the names of its parameters.
Plan guessPlan(Context& context, FunctionId function, unsigned nesting);

}  // namespace saber::profiler
