// Treats a struct's pointer field and its length field, as in `{char* data; size_t size;}`, as one sequence.
// The layout made here builds those fields and the buffer from a list of items, and reads them back.
#pragma once

#include "layout/language/extents.h"

namespace saber::layout {

// The layout's `build` and `read` take the address of the record, not of the field. `whole` is the record's
// type if it has no other fields.
TypeLayout& bufferLayout(Catalog& catalog, const FieldGroup& group, std::optional<TypeRef> whole);

}  // namespace saber::layout
