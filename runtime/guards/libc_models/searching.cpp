// Models of <search.h>. The real functions would follow the links of their tables unchecked, so these keep
// tables of their own.
#include <search.h>

#include <cerrno>
#include <cstdlib>

#include "core/hash.h"
#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

using Compare = int (*)(const void* key, const void* element);

std::byte* findLinearly(const void* key, std::byte* array, const std::size_t* count, std::size_t size,
                        Compare compare) {
  for (std::size_t index = 0; index < loadChecked(count); ++index) {
    burn(1);
    if (compare(key, array + index * size) == 0) return array + index * size;
  }
  return nullptr;
}

std::byte* findOrAppend(const void* key, std::byte* array, std::size_t* count, std::size_t size,
                        Compare compare) {
  if (std::byte* found = findLinearly(key, array, count, size, compare)) return found;
  std::byte* end = array + *count * size;
  copyChecked(end, key, size);
  return storeChecked(count, *count + 1), end;
}

struct Link {
  Link* next;
  Link* previous;
};

void insertLink(Link* link, Link* previous) {
  Link* next = previous != nullptr ? loadChecked(&previous->next) : nullptr;
  storeChecked(link, Link{next, previous});
  if (previous != nullptr) storeChecked(&previous->next, link);
  if (next != nullptr) storeChecked(&next->previous, link);
}

void removeLink(const Link* link) {
  const auto [next, previous] = loadChecked(link);
  if (next != nullptr) storeChecked(&next->previous, previous);
  if (previous != nullptr) storeChecked(&previous->next, next);
}

// The tree is not balanced. POSIX leaves its shape open, and only requires the key to come first.
struct Node {
  const void* key;
  Node* left;
  Node* right;
};

// Returns the link that leads to the key's node, or the null link where that node belongs.
Node** linkTo(const void* key, Node** link, Compare compare, Node** parent = nullptr) {
  while (Node* node = loadChecked(link)) {
    burn(1);
    const int order = compare(key, loadChecked(&node->key));
    if (order == 0) break;
    if (parent != nullptr) *parent = node;
    link = order < 0 ? &node->left : &node->right;
  }
  return link;
}

Node* insertNode(const void* key, Node** root, Compare compare) {
  if (root == nullptr) return nullptr;
  Node** link = linkTo(key, root, compare);
  if (*link == nullptr) storeChecked(link, new Node{key});
  return *link;
}

void* removeNode(const void* key, Node** root, Compare compare) {
  if (root == nullptr) return nullptr;
  Node* parent = nullptr;
  Node** link = linkTo(key, root, compare, &parent);
  if (*link == nullptr) return nullptr;
  const Node removed = loadChecked(*link);
  delete *link;
  storeChecked(link, removed.right);
  while (Node* node = loadChecked(link)) burn(1), link = &node->left;
  storeChecked(link, removed.left);
  return parent != nullptr ? static_cast<void*>(parent) : root;
}

// twalk passes the depth as the last argument, and twalk_r a pointer that is the same for every node.
using Action = void (*)(const Node* node, VISIT visit, std::intptr_t last);

template <int kStep>
void walk(const Node* node, Action action, std::intptr_t last) {
  if (node == nullptr || action == nullptr) return;
  burn(1);
  const Node links = loadChecked(node);
  if (links.left == nullptr && links.right == nullptr) return action(node, leaf, last);
  action(node, preorder, last);
  walk<kStep>(links.left, action, last + kStep);
  action(node, postorder, last);
  walk<kStep>(links.right, action, last + kStep);
  action(node, endorder, last);
}

void destroyTree(Node* node, void (*release)(const void* key)) {
  if (node == nullptr) return;
  burn(1);
  const Node links = loadChecked(node);
  destroyTree(links.left, release);
  destroyTree(links.right, release);
  release(links.key);
  delete node;
}

// A hash table with linear probing, in the place of a hsearch_data.
struct Table {
  ENTRY* entries;
  unsigned size;
};
static_assert(sizeof(Table) <= sizeof(hsearch_data));

int createTable(std::size_t wanted, Table* table) {
  if (loadChecked(&table->entries) != nullptr) return 0;
  const std::size_t size = std::max<std::size_t>(wanted, 3) | 1U;
  storeChecked(table,
               Table{static_cast<ENTRY*>(std::calloc(size, sizeof(ENTRY))), static_cast<unsigned>(size)});
  return 1;
}

void destroyTable(Table* table) {
  std::free(loadChecked(&table->entries));
  storeChecked(&table->entries, nullptr);
}

ENTRY* searchTable(ENTRY wanted, ACTION action, const Table* place) {
  const Table table = loadChecked(place);
  const std::string_view key = readText(wanted.key);
  const Hash hash = hashText(key);
  for (std::size_t step = 0; step < table.size; ++step) {
    ENTRY* entry = table.entries + (hash % table.size + step) % table.size;
    if (loadChecked(&entry->key) == nullptr) {
      if (action != ENTER) break;
      return storeChecked(entry, wanted), entry;
    }
    if (readText(entry->key) == key) return entry;
  }
  return errno = action == ENTER ? ENOMEM : ESRCH, nullptr;
}

}  // namespace

void addSearching() {
  provide({"lfind"}, findLinearly);
  provide({"lsearch"}, findOrAppend);
  provide({"insque"}, insertLink);
  provide({"remque"}, removeLink);

  provide({"tsearch"}, insertNode);
  provide(
      {"tfind"}, +[](const void* key, Node** root, Compare compare) {
        return root != nullptr ? *linkTo(key, root, compare) : nullptr;
      });
  provide({"tdelete"}, removeNode);
  provide({"twalk"}, +[](const Node* root, Action action) { walk<1>(root, action, 0); });
  provide({"twalk_r"}, walk<0>);
  provide({"tdestroy"}, destroyTree);

  static Table* const kTable = libraryVariable<Table>();
  provide({"hcreate_r"}, createTable);
  provide({"hcreate"}, +[](std::size_t size) { return createTable(size, kTable); });
  provide({"hdestroy_r"}, destroyTable);
  provide({"hdestroy"}, +[] { destroyTable(kTable); });
  provide(
      {"hsearch_r"}, +[](ENTRY wanted, ACTION action, ENTRY** result, const Table* table) -> int {
        return storeChecked(result, searchTable(wanted, action, table)), *result != nullptr;
      });
  provide({"hsearch"}, +[](ENTRY wanted, ACTION action) { return searchTable(wanted, action, kTable); });
}

}  // namespace saber::guards
