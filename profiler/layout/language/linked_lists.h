// The user's own linked lists, as sequences of what their nodes hold.
#pragma once

#include "profiler/layout/language/extents.h"
#include "profiler/layout/language/pointers.h"

namespace saber::layout {

// Of a pointer `type`; null unless it points to the node of a list.
TypeLayout* linkedListLayout(Catalog& catalog, TypeRef type, const Pointer& pointer);

// Of a head field with a tail or a count. The layout takes the address of the record.
// `whole` is the record's type if it has no other fields.
TypeLayout& listHeaderLayout(Catalog& catalog, const FieldGroup& group, std::optional<TypeRef> whole);

}  // namespace saber::layout
