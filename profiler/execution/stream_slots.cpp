// Slots for text that is read or written as a stream. Their value is a record of the text available for
// reading and the text that was written.
#include <new>
#include <sstream>

#include "core/text.h"
#include "profiler/execution/slots.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::execution {
namespace {

enum class Flow : std::uint8_t { In, Out, Both };

class StreamSlot : public Slot {
public:
  StreamSlot(Context& context, Flow flow) {
    if (flow != Flow::Out)
      input = context.keep(RecordShape{.members = {{"", context.text()}, {"", &kNoValue}}});
    if (flow != Flow::In)
      state = context.keep(RecordShape{.members = {{"", &kNoValue}, {"", context.text()}}});
    isOutput = isPrinted = flow != Flow::In;
    isStream = flow != Flow::Out;
  }

  bool build(const Value& value, Frame& frame) const final {
    if (input == &kNoValue) return open({}, frame);
    const auto& bytes = value.items[0].items;
    auto* text = reinterpret_cast<char*>(guards::allocate(bytes.size()));
    for (std::size_t i = 0; text && i < bytes.size(); ++i) text[i] = static_cast<char>(bytes[i].bits);
    return text && open({text, bytes.size()}, frame);
  }

  void read(Frame& frame, Value& value, layout::Reading& reading) const final {
    value.setItems(ValueKind::Record, 2);
    value.items[0].set(ValueKind::Unknown);
    readText(written(frame), value.items[1], reading);
  }

private:
  virtual bool open(std::string_view text, Frame& frame) const = 0;
  virtual std::string_view written(Frame& /*frame*/) const { return {}; }
};

// Names the settings that differ from those of a new stream.
std::string formatOf(const std::ios& stream) {
  using std::ios;
  constexpr std::pair<ios::fmtflags, std::string_view> kFlags[] = {{ios::hex, "hex"},
                                                                   {ios::oct, "oct"},
                                                                   {ios::fixed, "fixed"},
                                                                   {ios::scientific, "scientific"},
                                                                   {ios::left, "left"},
                                                                   {ios::internal, "internal"},
                                                                   {ios::boolalpha, "boolalpha"},
                                                                   {ios::showbase, "showbase"},
                                                                   {ios::showpoint, "showpoint"},
                                                                   {ios::showpos, "showpos"},
                                                                   {ios::uppercase, "uppercase"}};
  constexpr std::streamsize kUsualPrecision = 6;
  std::vector<std::string> settings;
  for (const auto& [flag, name] : kFlags) {
    if ((stream.flags() & flag) != 0) settings.emplace_back(name);
  }
  if ((stream.flags() & ios::skipws) == 0) settings.emplace_back("noskipws");
  if (stream.width() != 0) settings.push_back("setw(" + std::to_string(stream.width()) + ')');
  if (stream.precision() != kUsualPrecision)
    settings.push_back("setprecision(" + std::to_string(stream.precision()) + ')');
  if (stream.fill() != ' ') settings.push_back("setfill(" + std::to_string(stream.fill()) + ')');
  return join(settings, " ");
}

// Passes a `Concrete` as a `Declared`.
template <class Concrete, class Declared>
class StringStreamSlot final : public StreamSlot {
public:
  using StreamSlot::StreamSlot;

  std::optional<StreamState> streamState(const Frame& frame) const override {
    auto* stream = static_cast<Concrete*>(frame.regions[index].extra);
    return StreamState{static_cast<std::size_t>(stream->rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)),
                       static_cast<unsigned>(stream->rdstate())};
  }
  std::optional<std::string> streamFormat(const Frame& frame) const override {
    return formatOf(*static_cast<Concrete*>(frame.regions[index].extra));
  }

private:
  bool open(std::string_view text, Frame& frame) const override {
    std::byte* at = guards::allocate(sizeof(Concrete), alignof(Concrete));
    Concrete* stream = nullptr;
    // Construct the stream under the guards, so that its buffer comes from the arena.
    if (!at || !guards::run([&] { stream = new (at) Concrete(std::string(text)); }).completed() || !stream)
      return false;
    region(frame).extra = stream;
    region(frame).data = reinterpret_cast<std::byte*>(static_cast<Declared*>(stream));
    frame.pass(argument, region(frame).data);
    return true;
  }

  std::string_view written(Frame& frame) const override {
    const std::string_view text = static_cast<Concrete*>(region(frame).extra)->view();
    return text.substr(0, guards::readableBytes(text.data(), text.size()));
  }
};

class FileSlot final : public StreamSlot {
public:
  using StreamSlot::StreamSlot;

  std::optional<StreamState> streamState(const Frame& frame) const override {
    return StreamState{guards::positionIn(static_cast<std::FILE*>(frame.regions[index].extra))};
  }

private:
  bool open(std::string_view text, Frame& frame) const override {
    region(frame).extra = guards::openFile(text);
    frame.pass(argument, region(frame).extra);
    return region(frame).extra != nullptr;
  }
  std::string_view written(Frame& frame) const override {
    return guards::writtenTo(static_cast<std::FILE*>(region(frame).extra));
  }
};

class StandardSlot final : public StreamSlot {
public:
  using StreamSlot::StreamSlot;

private:
  bool open(std::string_view text, Frame& /*frame*/) const override {
    // This slot is built after the objects. What their constructors printed is not the function's output.
    isOutput ? guards::forgetPrinted() : guards::setStandardInput(text);
    return true;
  }
  std::string_view written(Frame& /*frame*/) const override { return guards::printed(); }
};

template <class Kind, Flow kFlow>
std::unique_ptr<Slot> make(Context& context) {
  return std::make_unique<Kind>(context, kFlow);
}

struct StreamType {
  std::string_view name;
  std::unique_ptr<Slot> (*make)(Context&);
};

constexpr std::array<StreamType, 6> kStreamTypes = {{
    {"std::basic_istream", make<StringStreamSlot<std::istringstream, std::istream>, Flow::In>},
    {"std::basic_istringstream", make<StringStreamSlot<std::istringstream, std::istringstream>, Flow::In>},
    {"std::basic_ostream", make<StringStreamSlot<std::ostringstream, std::ostream>, Flow::Out>},
    {"std::basic_ostringstream", make<StringStreamSlot<std::ostringstream, std::ostringstream>, Flow::Out>},
    {"std::basic_iostream", make<StringStreamSlot<std::stringstream, std::iostream>, Flow::Both>},
    {"std::basic_stringstream", make<StringStreamSlot<std::stringstream, std::stringstream>, Flow::Both>},
}};

const StreamType* streamTypeOf(TypeRef type) {
  if (type->name.find("<char,") == std::string::npos) return nullptr;
  for (const StreamType& stream : kStreamTypes) {
    if (type->templateName == stream.name) return &stream;
  }
  return nullptr;
}

// The size is checked because the FILE of another C library can have the same name.
bool isHostFile(TypeRef type) {
  return type->name == "_IO_FILE" && (type->declaredOnly || type->size == sizeof(std::FILE));
}

}  // namespace

void readText(std::string_view text, Value& bytes, layout::Reading& reading) {
  reading.cut |= text.size() > reading.valuesLeft;
  bytes.setItems(ValueKind::List, reading.cut ? 0 : text.size());
  for (std::size_t i = 0; i < bytes.items.size(); ++i)
    bytes.items[i].setInteger(static_cast<unsigned char>(text[i]));
}

bool isStream(TypeRef type) {
  return streamTypeOf(type) || isHostFile(type);
}

std::unique_ptr<Slot> streamSlot(Context& context, const Passed& passed) {
  const StreamType* type = streamTypeOf(passed.target);
  return type ? type->make(context) : make<FileSlot, Flow::Both>(context);
}

std::unique_ptr<Slot> standardInputSlot(Context& context) {
  return make<StandardSlot, Flow::In>(context);
}

std::unique_ptr<Slot> standardOutputSlot(Context& context) {
  return make<StandardSlot, Flow::Out>(context);
}

}  // namespace saber::profiler::execution
