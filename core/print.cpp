#include "core/print.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

#include "core/text.h"

namespace saber {
namespace {

constexpr std::size_t kShortestFoldedRun = 12;  // shorter runs are quicker to read in full
constexpr std::size_t kMaxItemsShown = 100;
constexpr std::size_t kMaxBytesShown = 400;

std::string escape(unsigned char c, char delimiter) {
  constexpr std::string_view kNamed = "abtnvfr";
  if (c >= '\a' && c <= '\r') return {'\\', kNamed[c - '\a']};
  if (c == '\\' || c == static_cast<unsigned char>(delimiter)) return {'\\', static_cast<char>(c)};
  if (c >= ' ' && c <= '~') return {static_cast<char>(c)};
  if (c == 0) return "\\0";
  return "\\x" + toHex(c).substr(14);
}

std::string printReal(double real, bool single) {
  if (std::isnan(real)) return "NAN";
  if (std::isinf(real)) return real < 0 ? "-INFINITY" : "INFINITY";
  std::array<char, 40> digits{};
  const auto end = single ? std::to_chars(digits.begin(), digits.end(), static_cast<float>(real))
                          : std::to_chars(digits.begin(), digits.end(), real);
  std::string text(digits.begin(), end.ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string printNumber(const Value& value, const NumberShape* shape) {
  if (value.kind == ValueKind::Real) return printReal(value.asReal(), shape && shape->bits == 32);
  if (shape) {
    if (shape->kind == NumberKind::Boolean && value.bits <= 1) return value.bits ? "true" : "false";
    if (shape->kind == NumberKind::Character && !shape->isByte && value.bits < 256)
      return "'" + escape(value.bits, '\'') + "'";
    for (const Enumerator& enumerator : shape->enumerators) {
      if (enumerator.value == value.asInteger()) return enumerator.name;
    }
  }
  return value.kind == ValueKind::Large ? std::to_string(value.bits) : std::to_string(value.asInteger());
}

// Of the items that equal the one at `first`, or that count up from it by `step`.
std::size_t runLength(const std::vector<Value>& items, std::size_t first, std::uint64_t step) {
  std::size_t end = first + 1;
  const auto continues = [&](const Value& previous, const Value& item) {
    return step == 0 ? item == previous
                     : item.isWhole() && previous.isWhole() && item.bits == previous.bits + step;
  };
  while (end < items.size() && continues(items[end - 1], items[end])) ++end;
  return end - first;
}

std::string printText(const Value& value) {
  std::vector<std::string> parts;
  std::string plain;
  const auto flush = [&] {
    if (!plain.empty()) parts.push_back(quote(plain));
    plain.clear();
  };
  std::size_t at = 0;
  for (std::size_t shown = 0; at < value.items.size() && shown < kMaxBytesShown; ++shown) {
    const Value& item = value.items[at];
    const std::size_t run = runLength(value.items, at, 0);
    if (item.isWhole() && run < kShortestFoldedRun) {
      plain += static_cast<char>(item.bits);
      ++at;
      continue;
    }
    flush();
    parts.push_back(item.isWhole()
                        ? std::to_string(run) + " * " + quote(std::string(1, static_cast<char>(item.bits)))
                        : "<not written>");
    at += run;
  }
  flush();
  if (at < value.items.size()) parts.push_back("<" + counted(value.items.size() - at, "more byte") + ">");
  return parts.empty() ? "\"\"" : join(parts, " + ");
}

// Bytes read best as text if all of them are printable, and otherwise as numbers.
bool readsAsText(const Value& value, const Shape& shape) {
  if (!isText(shape)) return false;
  return !shape.as<SequenceShape>()->element->as<NumberShape>()->isByte ||
         std::ranges::all_of(value.items, [](const Value& item) {
           return !item.isWhole() || (item.bits >= ' ' && item.bits <= '~') || item.bits == '\n';
         });
}

std::string printList(const Value& value, const Shape* element) {
  std::vector<std::string> parts;
  std::size_t at = 0;
  while (at < value.items.size() && parts.size() < kMaxItemsShown) {
    parts.push_back(print(value.items[at], element));
    if (const std::size_t same = runLength(value.items, at, 0); same >= kShortestFoldedRun) {
      parts.back() += " <" + std::to_string(same) + " times>";
      at += same;
    } else if (const std::size_t rising = runLength(value.items, at, 1); rising >= kShortestFoldedRun) {
      at += rising;
      parts.back() += ", ..., " + print(value.items[at - 1], element);
    } else {
      ++at;
    }
  }
  if (at < value.items.size()) parts.push_back("<" + withCommas(value.items.size() - at) + " more>");
  return "{" + join(parts, ", ") + "}";
}

std::string printRecord(const Value& value, const RecordShape* shape) {
  if (shape && shape->members.size() != value.items.size()) shape = nullptr;
  const bool named = shape && !shape->name.empty() && !shape->name.starts_with("std::");
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    parts.push_back((named ? "." + shape->members[i].name + " = " : "") +
                    print(value.items[i], shape ? shape->members[i].shape : nullptr));
  }
  return "{" + join(parts, ", ") + "}";
}

std::string printCall(const Value& call, const std::vector<Operation>* operations) {
  const Operation* called = nullptr;
  for (std::size_t i = 0; operations && i < operations->size(); ++i) {
    if ((*operations)[i].key == call.bits) called = &(*operations)[i];
  }
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < call.items.size(); ++i) {
    const bool known = called && i < called->parameters.size();
    arguments.push_back(print(call.items[i], known ? called->parameters[i].shape : nullptr));
  }
  return (called ? called->name : toHex(call.bits)) + "(" + join(arguments, ", ") + ")";
}

std::string printCalls(const Value& value, const ObjectShape* shape) {
  std::vector<std::string> calls;
  for (std::size_t at = 0; at < value.items.size(); ++at) {
    calls.push_back(printCall(value.items[at], !shape ? nullptr : at == 0 ? &shape->makers : &shape->steps));
    if (const std::size_t same = runLength(value.items, at, 0); same >= kShortestFoldedRun) {
      calls.back() += " <" + std::to_string(same) + " times>";
      at += same - 1;
    }
  }
  return join(calls, ".");
}

}  // namespace

std::string quote(std::string_view bytes) {
  std::string text = "\"";
  bool afterNumericEscape = false;
  for (const char c : bytes) {
    // A digit would become a part of the escape before it.
    if (afterNumericEscape && std::isxdigit(static_cast<unsigned char>(c))) text += "\"\"";
    const std::string escaped = escape(c, '"');
    afterNumericEscape = c == 0 || escaped.starts_with("\\x");
    text += escaped;
  }
  return text + '"';
}

std::string print(const Value& value, const Shape* shape) {
  static const Shape kNoShape;
  if (!shape) shape = &kNoShape;
  if (const auto* maybe = shape->as<MaybeShape>(); maybe && !value.isNothing())
    return print(value, maybe->inner);
  switch (value.kind) {
    case ValueKind::Nothing:
      return "null";
    case ValueKind::Integer:
    case ValueKind::Large:
    case ValueKind::Real:
      return printNumber(value, shape->as<NumberShape>());
    case ValueKind::List: {
      const auto* sequence = shape->as<SequenceShape>();
      return readsAsText(value, *shape) ? printText(value)
                                        : printList(value, sequence ? sequence->element : nullptr);
    }
    case ValueKind::Record:
      return printRecord(value, shape->as<RecordShape>());
    case ValueKind::Place:
      return "<input + " + counted(value.bits, "byte") + ">";
    case ValueKind::Calls:
      return printCalls(value, shape->as<ObjectShape>());
    case ValueKind::Call:
      return printCall(value, nullptr);
    case ValueKind::Snapshot: {
      const auto* object = shape->as<ObjectShape>();
      return "<recorded " + (object ? object->name : "object") + ">";
    }
    case ValueKind::Assumed:
      return "<assumed object>";
    case ValueKind::Digest:
      return "<data with hash " + toHex(value.bits).substr(8) + ">";
    case ValueKind::Memory:
    case ValueKind::Cell:
    case ValueKind::Unknown:
      break;
  }
  return "<opaque>";
}

}  // namespace saber
