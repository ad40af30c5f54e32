// How a run shares work with other checkouts and machines: the folders of its portable caches, and which
// share of the work is its own. docs/clusters.md describes both.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace saber::store {

// A shard of `Index`, `Study` or `Compare` does its own share of that stage, and stops. A shard of `All` does
// all the work that is not yet cached.
enum class Stage : std::uint8_t { Index, Study, Compare, All };
inline constexpr std::string_view kStageNames[] = {"index", "study", "compare", "all"};

constexpr std::string_view nameOf(Stage stage) {
  return kStageNames[static_cast<std::size_t>(stage)];
}

// One of `count` processes that fill a cache for a later run.
struct Shard {
  Stage stage = Stage::All;
  unsigned index = 0;  // from 0
  unsigned count = 1;

  bool owns(std::size_t item) const { return item % count == index; }
};

// Thrown to end a shard that has done its share in the middle of a step.
struct ShareDone {};

struct Sharing {
  std::filesystem::path cache;         // or empty
  std::filesystem::path privateCache;  // for results that may be derived from recorded tests, or empty
  std::optional<Shard> shard;

  // Whether this process must skip that item of that stage.
  bool leavesToOthers(Stage stage, std::size_t item) const {
    return shard && shard->stage == stage && !shard->owns(item);
  }
  // Reorders the numbers of items that all shards need. A shard's own come first, and the rest in an order
  // that no other shard has. So shards that look in the cache before each item seldom repeat one.
  void putOwnFirst(std::vector<std::size_t>& items) const;
};

}  // namespace saber::store
