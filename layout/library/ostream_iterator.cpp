// The value of a std::ostream_iterator is the text that was written through it. It is always built with an
// empty stream, and with a comma as its delimiter.
#include <new>
#include <sstream>

#include "layout/catalog.h"
#include "layout/sequence_layout.h"

namespace saber::layout {
namespace {

using Stream = std::ostringstream;

// {stream, delimiter}
class OstreamIteratorLayout final : public SequenceLayout {
public:
  OstreamIteratorLayout(Catalog& catalog, TypeRef type) : SequenceLayout(catalog, type) {
    setElement(catalog.of(catalog.argument(type, 1)));
    const Stream example;
    vtable_ = loadPointer(&example);
  }

  // An empty stream allocates nothing.
  bool build(const Value& /*value*/, std::byte* at, Memory& memory) const override {
    std::byte* stream = memory.allocate(sizeof(Stream), alignof(Stream));
    std::byte* delimiter = memory.allocate(2, 1);
    if (stream == nullptr || delimiter == nullptr) return false;
    store(delimiter, ',');
    store(at, static_cast<std::ostream*>(new (stream) Stream));
    store(at + kWord, delimiter);
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    const std::byte* stream = loadPointer(at);
    if (!isReadable(stream, sizeof(Stream), reading) || loadPointer(stream) != vtable_)
      return markBroken(value, reading);
    const std::string_view text = reinterpret_cast<const Stream*>(stream)->view();
    readArray(reinterpret_cast<const std::byte*>(text.data()), text.size(), value, reading);
  }

private:
  const std::byte* vtable_;
};

const TypeLayout& ostreamIterator(Catalog& catalog, TypeRef type) {
  if (type->size != 2 * kWord || catalog.argument(type, 1)->name != "char") return catalog.refuse(type);
  return catalog.make<OstreamIteratorLayout>(catalog, type);
}

const Recogniser kOstreamIterator{{"std::ostream_iterator"}, ostreamIterator};

}  // namespace
}  // namespace saber::layout
