#include "store/sharing.h"

#include <algorithm>

#include "core/hash.h"

namespace saber::store {

void Sharing::putOwnFirst(std::vector<std::size_t>& items) const {
  if (!shard) return;
  std::ranges::sort(items, {}, [&](std::size_t item) {
    return shard->owns(item) ? std::pair(false, Hash{item})
                             : std::pair(true, mix(mix(0, shard->index), item));
  });
}

}  // namespace saber::store
