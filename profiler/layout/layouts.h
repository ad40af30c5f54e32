#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/program.h"
#include "profiler/layout/layout.h"

namespace saber::layout {

// Makes and owns the layouts of a program's types. It is for one thread; the layouts are for any.
class Layouts {
public:
  explicit Layouts(const Program& program);
  ~Layouts();

  // Every type has one. What is not understood has an OpaqueShape, is built as zeros and reads as Unknown.
  // A pointer has a MaybeShape: of a C string for characters, of one value for anything else. A pointer to
  // the node of a linked list is the sequence of the nodes' contents instead, and null is the empty one.
  // A pointer to void, a function or an undefined type is opaque. A reference has the shape of its target.
  const Layout& of(TypeRef type);

  // Why an object of this type cannot be built from a value without perhaps breaking its invariants, or
  // without leaving out a part that matters: it, or something in it, has constructors and private fields, a
  // vtable, or a layout that is not known. The reason names the type.
  std::optional<std::string> whyNotBuildable(TypeRef type);

  // Whether reading it may miss a part of its state, because that part is opaque.
  bool hidesState(TypeRef type);

private:
  class Registry;
  std::unique_ptr<Registry> registry_;
};

}  // namespace saber::layout
