#include "layout/library/container.h"

namespace saber::layout {

const TypeLayout* refuseUnusual(Catalog& catalog, TypeRef container, std::size_t size) {
  if (container->arguments.empty()) return &catalog.refuse(container);
  const TypeRef allocator = container.sibling(container->arguments.back());
  if (allocator->templateName != "std::allocator") {
    return &catalog.refuse(container, Cause::UnknownAllocator, allocator->name);
  }
  if (container->size != size) return &catalog.refuse(container);
  const TypeRef item = catalog.argument(container, 0);
  if (item->size == 0) return &catalog.refuse(container, Cause::HoldsUndefined, item->name);
  return nullptr;
}

bool takesKeys(Catalog& catalog, TypeRef policy, TypeRef container) {
  const TypeRef taken = catalog.argument(policy, 0);
  return taken->kind == TypeKind::Void || taken == catalog.argument(container, 0);
}

}  // namespace saber::layout
