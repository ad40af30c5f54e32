// Library types that have the same layout as one of their template arguments or fields.
#include "core/type_traits.h"
#include "layout/catalog.h"

namespace saber::layout {
namespace {

template <std::size_t kArgument>
const TypeLayout& wrapped(Catalog& catalog, TypeRef type) {
  const TypeRef inner = catalog.argument(type, kArgument);
  return inner->size == type->size ? catalog.of(inner) : catalog.refuse(type);
}

const TypeLayout& atomic(Catalog& catalog, TypeRef type) {
  return isNumber(catalog.argument(type, 0)) ? wrapped<0>(catalog, type) : catalog.refuse(type);
}

const TypeLayout& complex(Catalog& catalog, TypeRef type) {
  return type->fields.size() == 1 ? catalog.of(type.sibling(type->fields[0].type)) : catalog.refuse(type);
}

const Recogniser kComplex{{"std::complex"}, complex};
const Recogniser kAdaptors{{"std::stack", "std::queue"}, wrapped<1>};
const Recogniser kDuration{{"std::chrono::duration"}, wrapped<0>};
const Recogniser kTimePoint{{"std::chrono::time_point"}, wrapped<1>};
const Recogniser kAtomic{{"std::atomic"}, atomic};

}  // namespace
}  // namespace saber::layout
