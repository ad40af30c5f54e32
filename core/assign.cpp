#include "core/assign.h"

namespace saber {

void assignItems(Value& to, std::span<const Value> items) {
  to.items.resize(items.size());
  Value* target = to.items.data();
  for (const Value& item : items) assign(*target++, item);
}

}  // namespace saber
