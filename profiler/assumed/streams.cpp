#include "profiler/assumed/streams.h"

#include <sstream>

#include "runtime/guards/assumed_memory.h"

namespace saber::profiler::assumed {
namespace {

// Each kind of stream is at the start of the string stream that is made for it.
template <class Stream>
std::byte* construct(std::string_view text) {
  std::byte* at = guards::allocate(sizeof(Stream), alignof(Stream));
  Stream* stream = nullptr;
  if (at) guards::runInArena([&] { stream = new (at) Stream(std::string(text)); });
  return stream ? at : nullptr;
}

template <class Stream>
std::string_view viewOf(const std::byte* at) {
  if (guards::readableBytes(at, sizeof(Stream)) < sizeof(Stream)) return {};
  const std::string_view text = reinterpret_cast<const Stream*>(at)->view();
  return text.substr(0, guards::readableBytes(text.data(), text.size()));
}

}  // namespace

std::byte* openStream(TypeRef type, const Value& text) {
  auto* bytes = reinterpret_cast<char*>(guards::allocate(text.items.size()));
  if (!bytes) return nullptr;
  for (std::size_t i = 0; i < text.items.size(); ++i) bytes[i] = static_cast<char>(text.items[i].bits);
  const std::string_view contents(bytes, text.items.size());
  switch (streamKindOf(type)) {
    case StreamKind::In:
      return construct<std::istringstream>(contents);
    case StreamKind::Out:
      return construct<std::ostringstream>({});
    case StreamKind::InOut:
      return construct<std::stringstream>(contents);
    default:
      return reinterpret_cast<std::byte*>(guards::openFile(contents));
  }
}

std::string_view writtenToFile(const std::byte* file) {
  return guards::writtenTo(reinterpret_cast<std::FILE*>(const_cast<std::byte*>(file)));
}

std::string_view writtenTo(TypeRef type, const std::byte* stream) {
  switch (stream ? streamKindOf(type) : StreamKind::None) {
    case StreamKind::File:
      return writtenToFile(stream);
    case StreamKind::Out:
      return viewOf<std::ostringstream>(stream);
    case StreamKind::InOut:
      return viewOf<std::stringstream>(stream);
    default:
      return {};
  }
}

}  // namespace saber::profiler::assumed
