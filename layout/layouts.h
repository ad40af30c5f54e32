// The entry point of this folder: gives the Layout of any type in the analysed program. A Layout builds an
// object in memory from a type-independent Value, as an argument for a call, and reads it back (see
// layout.h). This header also tells whether a type can be built safely and read completely.
#pragma once

#include <memory>

#include "core/program.h"
#include "core/reason.h"
#include "layout/layout.h"

namespace saber::layout {

class Catalog;
class Delegate;

// Creates and owns the layouts. This class is for one thread, but the layouts may be used from any.
class Layouts {
public:
  explicit Layouts(const Program& program, Delegate* delegate = nullptr);
  ~Layouts();

  // Every type has a layout. An unsupported type has an OpaqueShape, is built as zeros and reads as Unknown.
  //
  // A pointer has a MaybeShape, which holds a C string for characters and one value for anything else. A
  // pointer to the node of a linked list is instead the sequence of the nodes' contents, and null is the
  // empty sequence. A pointer to void, a function or an undefined type is opaque. A reference has the shape
  // of its target.
  const Layout& of(TypeRef type);

  // Returns why an object of this type cannot be built from a value, or nothing if it can. Building could
  // break its invariants or omit a part that matters if it, or something in it, has constructors and private
  // fields, a vtable, or an unknown layout. The reason names the type.
  Reason whyNotBuildable(TypeRef type);

  // Whether reading it may miss a part of its state, because that part is opaque.
  bool hidesState(TypeRef type);

private:
  std::unique_ptr<Catalog> catalog_;
};

}  // namespace saber::layout
