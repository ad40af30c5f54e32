// std::list and std::forward_list.
#include "layout/library/container.h"
#include "layout/sequence_layout.h"

namespace saber::layout {
namespace {

// A circular list of nodes {next, previous, item}, which includes the list's own {next, previous, size}.
class ListLayout final : public SequenceLayout {
public:
  ListLayout(Catalog& catalog, TypeRef type) : SequenceLayout(catalog, type) {
    setElement(catalog.of(catalog.argument(type, 0)));
    chain_ = chainAfter(2 * kWord);
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    std::byte* last = at;
    for (const Value& item : value.items) {
      std::byte* node = buildNode(chain_, item, memory);
      if (node == nullptr) return false;
      join(last, node);
      last = node;
    }
    join(last, at);
    store(at + 2 * kWord, value.items.size());
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    readChain(chain_, loadPointer(at), at, value, reading);
  }

  bool isOrdered() const override { return element().isOrdered(); }

private:
  static void join(std::byte* node, std::byte* next) {
    store(node, next);
    store(next + kWord, node);
  }

  Chain chain_;
};

class ForwardListLayout final : public SequenceLayout {
public:
  ForwardListLayout(Catalog& catalog, TypeRef type) : SequenceLayout(catalog, type) {
    setElement(catalog.of(catalog.argument(type, 0)));
    chain_ = chainAfter(kWord);
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    for (const Value& item : value.items) {
      std::byte* node = buildNode(chain_, item, memory);
      if (node == nullptr) return false;
      store(at, node);
      at = node;
    }
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    readChain(chain_, loadPointer(at), nullptr, value, reading);
  }

  bool isOrdered() const override { return element().isOrdered(); }

private:
  Chain chain_;
};

const Recogniser kList{{"std::list"}, usualContainer<ListLayout, 3 * kWord>};
const Recogniser kForwardList{{"std::forward_list"}, usualContainer<ForwardListLayout, kWord>};

}  // namespace
}  // namespace saber::layout
