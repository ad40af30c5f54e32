// Recognises the user's own linked lists, and treats each as a sequence of its nodes' contents. The layouts
// made here build the nodes from a list of items and read them back, so that a function on a linked list can
// be compared with one on an array or a std::vector.
#pragma once

#include "layout/language/extents.h"
#include "layout/language/pointers.h"

namespace saber::layout {

// Returns the layout of the pointer type `type`, or null if it does not point to the node of a list.
TypeLayout* linkedListLayout(Catalog& catalog, TypeRef type, const Pointer& pointer);

// Returns the layout of a head field that comes with a tail or a count. Its `build` and `read` take the
// address of the record. `whole` is the record's type if it has no other fields.
TypeLayout& listHeaderLayout(Catalog& catalog, const FieldGroup& group, std::optional<TypeRef> whole);

}  // namespace saber::layout
