// std::unordered_set, std::unordered_map and their multi forms.
#include <unordered_set>

#include "layout/library/associative.h"
#include "layout/library/container.h"

namespace saber::layout {
namespace {

// All nodes form one list of {next, item, cached hash}. A bucket points to the node before its first.
struct Table {
  std::byte** buckets;
  std::size_t bucketCount;
  std::byte* first;
  std::size_t count;
  std::__detail::_Prime_rehash_policy growth;
  std::byte* singleBucket;
};

class HashTableLayout final : public AssociativeLayout {
public:
  HashTableLayout(Catalog& catalog, TypeRef type)
      : AssociativeLayout(catalog, type, Arrangement::Unordered),
        hasher_(policy(catalog, 0)),
        chain_(chainAfter(kWord)) {
    if (hasher_->templateName != "std::hash" || !takesKeys(catalog, hasher_, type))
      refuseUnknown(Cause::UnknownHasher, hasher_);
    const TypeRef equality = policy(catalog, 1);
    if (equality->templateName != "std::equal_to") refuseUnknown(Cause::UnknownComparator, equality);
  }

  void finish() override {
    if (key().hashing() == Hashing::Unknown) refuseUnknown(Cause::UnknownHasher, hasher_);
    if (key().hashing() != Hashing::Cached || refusal) return;
    hashOffset_ = chain_.itemOffset + roundUp(element().size, kWord);
    chain_.nodeSize = roundUp(hashOffset_ + kWord, chain_.nodeAlignment);
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    auto* table = new (at) Table{.bucketCount = 1};
    table->buckets = &table->singleBucket;
    if (value.items.empty()) return true;
    table->bucketCount = table->growth._M_need_rehash(1, 0, value.items.size()).second;
    table->buckets = reinterpret_cast<std::byte**>(memory.allocate(table->bucketCount * kWord, kWord));
    // Equal keys must be neighbours in the list, and are if they are inserted one after another.
    return table->buckets != nullptr && inKeyOrder(value, Direction::Ascending, [&](const Value& item) {
             std::byte* node = buildNode(chain_, item, memory);
             if (node != nullptr) insert(*table, node);
             return node != nullptr;
           });
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    readChain(chain_, loadPointer(at + offsetof(Table, first)), nullptr, value, reading);
    if (value.isList()) sortItems(value);
  }

private:
  std::size_t hashOf(const std::byte* node) const {
    return hashOffset_ != 0 ? load<std::size_t>(node + hashOffset_) : key().hash(node + chain_.itemOffset);
  }

  // Inserts the node at the start of its bucket.
  void insert(Table& table, std::byte* node) const {
    const std::size_t code = key().hash(node + chain_.itemOffset);
    if (hashOffset_ != 0) store(node + hashOffset_, code);
    std::byte*& before = table.buckets[code % table.bucketCount];
    if (before == nullptr) {
      if (table.first != nullptr) table.buckets[hashOf(table.first) % table.bucketCount] = node;
      before = reinterpret_cast<std::byte*>(&table.first);
    }
    store(node, loadPointer(before));
    store(before, node);
    ++table.count;
  }

  TypeRef hasher_;
  Chain chain_;
  std::size_t hashOffset_ = 0;  // 0 if the hash is not cached
};

const TypeLayout& hashTable(Catalog& catalog, TypeRef type) {
  if (const TypeLayout* refused = HashTableLayout::refuseUnusualEntries(catalog, type, sizeof(Table)))
    return *refused;
  return catalog.make<HashTableLayout>(catalog, type);
}

const Recogniser kHashTable{
    {"std::unordered_set", "std::unordered_multiset", "std::unordered_map", "std::unordered_multimap"},
    hashTable};

}  // namespace
}  // namespace saber::layout
