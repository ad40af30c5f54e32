#include "store/xml_element.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "core/text.h"

namespace saber::store::xml {
namespace {

// The same as the limit on nesting when values are read from memory.
constexpr unsigned kDeepestValue = 200;

template <class Names>
std::string listed(const Names& names) {
  return join(std::vector<std::string>(names.begin(), names.end()), ", ");
}

bool isBlank(std::string_view text) {
  return text.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

Value readNumber(const Element& element) {
  const std::vector<std::string> words = element.words();
  const std::string word = words.size() == 1 ? words[0] : "";
  if (element.name() == "real") {
    if (const auto real = parseNumber<double>(word)) return Value::real(*real);
    element.fail("<real> must hold a number such as 1.5, -2e9, inf or nan");
  }
  if (word == "true" || word == "false") return Value::integer(word == "true" ? 1 : 0);
  if (const auto integer = parseNumber<std::int64_t>(word)) return Value::integer(*integer);
  if (const auto natural = parseNumber<std::uint64_t>(word)) return Value::natural(*natural);
  element.fail("<integer> must hold a decimal number of at most 64 bits, true or false");
}

std::vector<Value> readValues(const Element& parent, unsigned depth) {
  if (depth > kDeepestValue)
    parent.fail(
        fmt::format("values nest more than {} deep; write a linked list as one <list>", kDeepestValue));
  std::vector<Value> values;
  for (const Element& element : parent.children({"integer", "real", "text", "list", "record", "nothing"})) {
    element.allowAttributes({});
    if (element.name() == "text") {
      values.push_back(Value::text(element.content()));
    } else if (element.name() == "list") {
      values.push_back(Value::list(readValues(element, depth + 1)));
    } else if (element.name() == "record") {
      values.push_back(Value::record(readValues(element, depth + 1)));
    } else if (element.name() == "nothing") {
      element.children({});
      values.emplace_back();
    } else {
      values.push_back(readNumber(element));
    }
  }
  return values;
}

// No recorded image comes near this size. The limit is needed because an image is allocated in full to be
// shown.
constexpr std::uint64_t kLargestImage = 64 << 20;

std::uint32_t imageNumber(const Element& element, const char* attribute,
                          std::optional<std::uint64_t> otherwise = {}) {
  return element.number(attribute, kLargestImage, otherwise);
}

ByteRun readRun(const Element& element) {
  element.allowAttributes({"offset", "size", "mask"});
  ByteRun run{imageNumber(element, "offset"), imageNumber(element, "size")};
  run.mask = element.number("mask", UINT8_MAX, run.mask);
  const std::string digits = join(element.words(), "");
  for (std::size_t at = 0; at < digits.size(); at += 2) {
    const auto byte = parseNumber<std::uint8_t>(std::string_view(digits).substr(at, 2), 16);
    if (!byte || at + 1 == digits.size()) element.fail("<bytes> must hold pairs of hexadecimal digits");
    run.bytes += static_cast<char>(*byte);
  }
  return run;
}

ImageLink readLink(const Element& element) {
  element.allowAttributes({"offset", "block", "symbol", "plus"});
  const LinkKind aim = element.has("block")    ? LinkKind::Block
                       : element.has("symbol") ? LinkKind::Symbol
                                               : LinkKind::Unknown;
  return {imageNumber(element, "offset"), aim,
          imageNumber(element, aim == LinkKind::Block ? "block" : "symbol", 0),
          imageNumber(element, "plus", 0)};
}

ImageBlock readBlock(const Element& element) {
  element.allowAttributes({"size", "global", "file"});
  ImageBlock block{imageNumber(element, "size"), {element.text("global"), element.text("file")}};
  for (const Element& part : element.children({"bytes", "pointer"})) {
    part.name() == "bytes" ? block.runs.push_back(readRun(part)) : block.links.push_back(readLink(part));
  }
  return block;
}

}  // namespace

void Element::allowAttributes(Names names) const {
  for (const pugi::xml_attribute attribute : node_.attributes()) {
    if (std::find(names.begin(), names.end(), attribute.name()) == names.end()) {
      fail(fmt::format("<{}> has no attribute `{}`; it takes {}", name(), attribute.name(),
                       names.size() == 0 ? "none" : listed(names)));
    }
    if (node_.attribute(attribute.name()) != attribute)
      fail(fmt::format("`{}` is given twice", attribute.name()));
  }
}

std::vector<Element> Element::children(Names names) const {
  std::vector<Element> found;
  for (const pugi::xml_node child : node_.children()) {
    const bool isElement = child.type() == pugi::node_element;
    if (!isElement && isBlank(child.value())) continue;
    if (!isElement || std::find(names.begin(), names.end(), child.name()) == names.end()) {
      Element(child).fail(fmt::format("{} does not belong here; expected {}",
                                      isElement ? fmt::format("<{}>", child.name()) : "text",
                                      names.size() == 0 ? "nothing" : listed(names)));
    }
    found.emplace_back(child);
  }
  return found;
}

std::string Element::text(const char* attribute) const {
  return unescaped(node_.attribute(attribute).value());
}

std::string Element::requiredText(const char* attribute) const {
  if (text(attribute).empty()) fail(fmt::format("<{}> needs the attribute `{}`", name(), attribute));
  return text(attribute);
}

std::uint64_t Element::number(const char* attribute, std::uint64_t most,
                              std::optional<std::uint64_t> otherwise) const {
  if (otherwise && !has(attribute)) return *otherwise;
  const auto number = parseNumber<std::uint64_t>(requiredText(attribute));
  if (!number || *number > most)
    fail(fmt::format("`{}` must be a whole number from 0 to {}", attribute, most));
  return *number;
}

std::size_t Element::choice(const char* attribute, std::span<const char* const> words,
                            std::size_t otherwise) const {
  if (!has(attribute)) return otherwise;
  const auto found = std::find(words.begin(), words.end(), text(attribute));
  if (found == words.end()) fail(fmt::format("`{}` must be one of {}", attribute, listed(words)));
  return found - words.begin();
}

bool Element::flag(const char* attribute, bool otherwise) const {
  return choice(attribute, std::array{"false", "true"}, otherwise ? 1 : 0) == 1;
}

std::string Element::content() const {
  std::string text;
  for (const pugi::xml_node child : node_.children()) {
    if (child.type() == pugi::node_element) Element(child).fail(fmt::format("<{}> holds only text", name()));
    text += child.value();
  }
  return unescaped(text);
}

std::vector<std::string> Element::words() const {
  std::vector<std::string> found;
  std::istringstream stream(content());
  for (std::string word; stream >> word;) found.push_back(word);
  return found;
}

std::string Element::unescaped(std::string_view text) const {
  constexpr std::string_view kLetters = "\\nrt";
  constexpr std::string_view kMeanings = "\\\n\r\t";
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at + 1);
    if (text[at] != '\\') {
      bytes += text[at];
    } else if (!rest.empty() && kLetters.find(rest[0]) != std::string_view::npos) {
      bytes += kMeanings[kLetters.find(text[++at])];
    } else if (const auto byte = rest.size() >= 3 && rest[0] == 'x'
                                     ? parseNumber<std::uint8_t>(rest.substr(1, 2), 16)
                                     : std::nullopt) {
      bytes += static_cast<char>(*byte);
      at += 3;
    } else {
      fail(R"(a backslash must start one of \\, \n, \r, \t and \xHH)");
    }
  }
  return bytes;
}

Value readValueIn(const Element& element) {
  std::vector<Value> values = readValues(element, 0);
  if (values.size() != 1)
    element.fail(fmt::format("<{}> must hold one value, such as <integer>3</integer>", element.name()));
  return std::move(values[0]);
}

Image readImage(const Element& element) {
  element.allowAttributes({});
  Image image;
  std::uint64_t size = 0;

  for (const Element& part : element.children({"root", "block", "symbol"})) {
    if (part.name() == "root") {
      part.allowAttributes({"position", "block", "offset"});
      image.roots.push_back(
          {imageNumber(part, "position"), imageNumber(part, "block"), imageNumber(part, "offset", 0)});
    } else if (part.name() == "symbol") {
      part.allowAttributes({"name", "file"});
      image.symbols.push_back({part.requiredText("name"), part.text("file")});
    } else {
      size += image.blocks.emplace_back(readBlock(part)).size;
      if (size > kLargestImage)
        part.fail(fmt::format("the blocks of one <{}> exceed {} MiB; remove this call", element.name(),
                              kLargestImage >> 20U));
    }
  }
  if (!isValid(image)) {
    element.fail(fmt::format("<{}> names a block or symbol that it lacks, or an offset outside its block",
                             element.name()));
  }
  return image;
}

}  // namespace saber::store::xml
