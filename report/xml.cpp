#include "report/xml.h"

#include <pugixml.hpp>
#include <sstream>

#include "report/json_tree.h"
#include "report/safe_text.h"

namespace saber::report {
namespace {

// The name of the items of a list.
std::string singularOf(const std::string& plural) {
  const auto without = [&](std::size_t letters) { return plural.substr(0, plural.size() - letters); };
  if (plural.ends_with("ies")) return without(3) + "y";
  if (plural.ends_with("sses") || plural.ends_with("ches")) return without(2);
  return plural.ends_with('s') ? without(1) : "item";
}

std::string textOf(const Json& scalar) {
  return scalar.is_string() ? printable(scalar.get_ref<const std::string&>()) : scalar.dump();
}

void fill(pugi::xml_node element, const Json& json) {
  if (json.is_array()) {
    const std::string name = singularOf(element.name());
    for (const Json& item : json) fill(element.append_child(name.c_str()), item);
  } else if (json.is_object()) {
    for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) {
      if (value.is_structured()) {
        fill(element.append_child(key.c_str()), value);
      } else if (!value.is_null()) {
        element.append_attribute(key.c_str()) = textOf(value).c_str();
      }
    }
  } else if (!json.is_null()) {
    element.text() = textOf(json).c_str();
  }
}

}  // namespace

std::string xmlOf(const char* root, const Json& json) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  fill(document.append_child(root), json);
  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

std::string detectionXml(const Document& result) {
  return xmlOf("result", detectionTree(result));
}

std::string listingXml(const Document& result) {
  return xmlOf("listing", listingTree(result));
}

std::string pairXml(const Document& result, const ShownClone& clone) {
  return xmlOf("clone", pairTree(result, clone));
}

}  // namespace saber::report
