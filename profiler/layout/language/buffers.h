#pragma once

#include "profiler/layout/language/extents.h"

namespace saber::layout {

// The sequence that a pointer field and its length hold. The layout takes the address of the record.
// `whole` is the record's type if it has no other fields.
TypeLayout& bufferLayout(Catalog& catalog, const FieldGroup& group, std::optional<TypeRef> whole);

}  // namespace saber::layout
