// Strict parsing helpers on top of pugixml, for importing recorded tests from XML (see xml_profiles.h). They
// read attributes, children, values and memory images. Anything unexpected throws XmlFault with its position
// in the file.
#pragma once

#include <charconv>
#include <initializer_list>
#include <optional>
#include <pugixml.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.h"
#include "core/value.h"

namespace saber::store::xml {

struct XmlFault {
  std::ptrdiff_t offset;  // in the file
  std::string message;
};

// Returns nothing unless the whole text is a number.
template <class Number, class... Base>
std::optional<Number> parseNumber(std::string_view text, Base... base) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

class Element {
public:
  using Names = std::initializer_list<std::string_view>;

  explicit Element(pugi::xml_node node) : node_(node) {}

  std::string_view name() const { return node_.name(); }
  [[noreturn]] void fail(const std::string& message) const { throw XmlFault{node_.offset_debug(), message}; }

  // Both fail on any name that is not listed, so that a misspelt name is not taken for an omitted one.
  void allowAttributes(Names names) const;
  std::vector<Element> children(Names names) const;

  bool has(const char* attribute) const { return !node_.attribute(attribute).empty(); }
  std::string text(const char* attribute) const;  // empty if it is missing
  std::string requiredText(const char* attribute) const;
  std::uint64_t number(const char* attribute, std::uint64_t most,
                       std::optional<std::uint64_t> otherwise = {}) const;
  // Returns the index of the attribute's value in `words`.
  std::size_t choice(const char* attribute, std::span<const char* const> words,
                     std::size_t otherwise = 0) const;
  bool flag(const char* attribute, bool otherwise) const;

  std::string content() const;
  std::vector<std::string> words() const;

private:
  std::string unescaped(std::string_view text) const;

  pugi::xml_node node_;
};

// Reads the single value that the element must hold.
Value readValueIn(const Element& element);
Image readImage(const Element& element);

}  // namespace saber::store::xml
