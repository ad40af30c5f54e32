#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <pugixml.hpp>

#include "store/xml_profiles.h"
#include "store/xml_words.h"

namespace saber::store {
namespace {

using Node = pugi::xml_node;

bool isPrintable(std::uint64_t code) {
  return code >= ' ' && code <= '~';
}

// XML cannot hold every byte, and its parsers change white space.
std::string escaped(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) {
    const auto code = static_cast<unsigned char>(c);
    text += c == '\\' ? "\\\\" : isPrintable(code) ? std::string(1, c) : fmt::format("\\x{:02x}", code);
  }
  return text;
}

std::string hexadecimal(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const char c : bytes) {
    text += kDigits[static_cast<unsigned char>(c) / 16];
    text += kDigits[static_cast<unsigned char>(c) % 16];
  }
  return text;
}

void setText(Node node, const char* name, std::string_view text) {
  if (!text.empty()) node.append_attribute(name) = escaped(text).c_str();
}

void setNumber(Node node, const char* name, unsigned long long number) {
  node.append_attribute(name) = number;
}

Node addElement(Node parent, const char* name, const std::string& text) {
  Node node = parent.append_child(name);
  if (!text.empty()) node.text() = text.c_str();
  return node;
}

bool readsAsText(const Value& list) {
  return !list.items.empty() && std::all_of(list.items.begin(), list.items.end(), [](const Value& item) {
    return item.kind == ValueKind::Integer && isPrintable(item.bits);
  });
}

void addValue(Node parent, const Value& value) {
  if (value.kind == ValueKind::Integer) {
    addElement(parent, "integer", std::to_string(value.asInteger()));
  } else if (value.kind == ValueKind::Large) {
    addElement(parent, "integer", std::to_string(value.bits));
  } else if (value.kind == ValueKind::Real) {
    addElement(parent, "real", fmt::format("{}", value.asReal()));
  } else if (value.isList() && readsAsText(value)) {
    addElement(parent, "text", escaped(value.asText()));
  } else {
    const Node node = parent.append_child(value.isList() ? "list" : value.isNothing() ? "nothing" : "record");
    for (const Value& item : value.items) addValue(node, item);
  }
}

void addValues(Node call, const char* element, const std::vector<NamedValue>& values) {
  for (const NamedValue& named : values) {
    const Node node = call.append_child(element);
    setText(node, "name", named.name);
    addValue(node, named.value);
  }
}

void addBlock(Node image, const ImageBlock& block) {
  Node node = image.append_child("block");
  setNumber(node, "size", block.size);
  setText(node, "global", block.global.name);
  setText(node, "file", block.global.file);
  for (const ByteRun& run : block.runs) {
    const Node bytes = addElement(node, "bytes", hexadecimal(run.bytes));
    setNumber(bytes, "offset", run.offset);
    setNumber(bytes, "size", run.size);
    if (run.mask != ByteRun().mask) setNumber(bytes, "mask", run.mask);
  }
  for (const ImageLink& link : block.links) {
    const Node pointer = node.append_child("pointer");
    setNumber(pointer, "offset", link.offset);
    if (link.aim != LinkKind::Unknown)
      setNumber(pointer, link.aim == LinkKind::Block ? "block" : "symbol", link.target);
    if (link.addend != 0) setNumber(pointer, "plus", link.addend);
  }
}

void addImage(Node node, const Image& image) {
  for (const ImageRoot& root : image.roots) {
    const Node each = node.append_child("root");
    setNumber(each, "position", root.position);
    setNumber(each, "block", root.block);
    if (root.offset != 0) setNumber(each, "offset", root.offset);
  }
  for (const ImageBlock& block : image.blocks) addBlock(node, block);
  for (const Symbol& symbol : image.symbols) {
    const Node each = node.append_child("symbol");
    setText(each, "name", symbol.name);
    setText(each, "file", symbol.file);
  }
}

void addCall(Node test, const RecordedCall& call, ProfileResolver& resolver) {
  Node node = test.append_child("call");
  setText(node, "function", toHex(call.function));
  setNumber(node, "ordinal", call.ordinal);
  if (!call.returned) setText(node, "returned", "false");
  if (const std::string summary = resolver.summarise(call); !summary.empty()) {
    // The summary is never read back, so its own backslash escapes need no escaping.
    const bool isPlain = std::all_of(summary.begin(), summary.end(), isPrintable);
    addElement(node, "summary", isPlain ? summary : escaped(summary));
  }
  addValues(node, "input", call.inputs);
  addValues(node, "output", call.outputs);
  if (call.isWritten) return;
  addImage(node.append_child("before"), call.before);
  if (call.returned) addImage(node.append_child("after"), call.after);
}

void addCommand(Node recording, const TestCommand& command) {
  const Node node = recording.append_child("command");
  setText(node, "directory", command.directory);
  setNumber(node, "milliseconds", command.milliseconds);
  for (const std::string& argument : command.arguments) addElement(node, "argument", escaped(argument));
  for (const auto& [name, value] : command.environment)
    setText(addElement(node, "variable", escaped(value)), "name", name);
}

Node addTest(Node recording, const RecordedTest& test) {
  const Node node = recording.append_child("test");
  setText(node, "name", test.name);
  setText(node, "program", test.program);
  setText(node, "framework", xml::kFrameworks.at(static_cast<std::size_t>(test.framework)));
  setText(node, "outcome", xml::kOutcomes.at(static_cast<std::size_t>(test.outcome)));
  if (test.lessRelevant) setText(node, "less-relevant", "true");
  std::string called;
  for (const Hash function : test.called) called += (called.empty() ? "" : " ") + toHex(function);
  addElement(node, "called", called);
  return node;
}

struct StringWriter final : pugi::xml_writer {
  std::string text;
  void write(const void* bytes, std::size_t size) override {
    text.append(static_cast<const char*>(bytes), size);
  }
};

}  // namespace

std::string toXml(std::span<const Recording> recordings, ProfileResolver& resolver) {
  pugi::xml_document document;
  Node root = document.append_child("profiles");
  setNumber(root, "format", xml::kFormat);
  for (const Recording& recording : recordings) {
    const Node node = root.append_child("recording");
    setText(node, "codebase", recording.codeBase);
    if (!recording.command.arguments.empty()) addCommand(node, recording.command);
    std::map<Hash, Node> tests;
    for (const RecordedTest& test : recording.tests) tests[test.key()] = addTest(node, test);
    for (const RecordedCall& call : recording.calls) addCall(tests.at(call.test), call, resolver);
  }
  StringWriter writer;
  document.save(writer, "  ");
  return std::move(writer.text);
}

}  // namespace saber::store
