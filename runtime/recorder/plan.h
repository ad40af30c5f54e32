// The format of the plan, the file that tells the recorder (the library that records calls in the user's
// tests) what to capture: the functions and globals of each source file, and where the numbers and pointers
// of each type lie. A TypeForm describes one type as a list of steps, one for each part to copy or follow.
// The file consists of flat tables, so that each test process maps it instead of parsing it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/hash.h"

namespace saber::recorder {

using FormId = std::uint32_t;
inline constexpr FormId kBytesForm = 0;  // what `void*` points to
inline constexpr FormId kNoForm = ~0U;

enum class CaptureStepKind : std::uint32_t {
  Bytes,      // `count` of them
  Bits,       // one byte, of which `count` is the mask
  Array,      // `count` items of `form`
  Pointer,    // to one or more of `form`
  Reference,  // to one of `form`
  Blank,      // a pointer to one of `form` that is not yet constructed, or is destroyed
  Node,       // a pointer to one of `form` if it points to the start of a heap block, and otherwise a Link
  Link,       // a pointer to something that other steps reach, or to nothing that can be recorded
  Code,       // a pointer to a function or into a vtable
  String,     // a std::basic_string of characters `count` bytes wide
  Vector,     // a std::vector of `form`
  Optional,   // one of `form`, if the byte `count` bytes further on is not zero
};

struct CaptureStep {
  CaptureStepKind kind;
  std::uint32_t offset;
  FormId form;
  std::uint32_t count;
};

enum class FormKind : std::uint32_t {
  Numbers,  // only numbers, with no padding
  Character,
  Mixed,
  Polymorphic,  // starts with a vtable pointer
};

// A part of one of the plan's tables.
struct Range {
  std::uint32_t first;
  std::uint32_t count;
};

struct TypeForm {
  FormKind kind;
  std::uint32_t size;
  Range steps;
};

struct FunctionPlan {
  Hash symbol;
  Hash key;
  std::uint32_t isSampled;  // if 0, the log notes only that a test called it
  FormId result;
  Range before;   // in `numbers`: the forms of its arguments on entry
  Range after;    // and on return
  Range globals;  // in `numbers`: indexes of `globals`
};

struct GlobalPlan {
  Hash symbol;
  Range name;  // in `text`
  Range file;
  FormId form;
  std::uint32_t unused = 0;  // padding, so that no uninitialised byte is written to the file
};

struct UnitPlan {
  Hash digest;
  Range functions;  // sorted by symbol
  Range globals;
};

// Gives the same hash for a class's name in debug information and in a demangled symbol.
inline Hash hashClassName(std::string_view name) {
  constexpr std::string_view kUnnamed = "(anonymous namespace)::";
  Hash hash = 0;
  while (!name.empty()) {
    const bool isUnnamed = name.starts_with(kUnnamed);
    if (!isUnnamed && name[0] != ' ') hash = mix(hash, static_cast<unsigned char>(name[0]));
    name.remove_prefix(isUnnamed ? kUnnamed.size() : 1);
  }
  return hash;
}

struct ClassPlan {
  Hash name;
  std::uint64_t form;
};

// The file holds the size in bytes of each table, as a 64-bit word, and then the tables, in this order.
template <template <class> class Table>
struct CapturePlanTables {
  Table<UnitPlan> units;  // sorted by digest
  Table<FunctionPlan> functions;
  Table<GlobalPlan> globals;
  Table<ClassPlan> classes;  // those with a vtable, sorted by name
  Table<TypeForm> forms;
  Table<CaptureStep> steps;
  Table<std::uint32_t> numbers;
  Table<char> text;

  static constexpr std::size_t kTableCount = 8;
  template <class Visit>
  void forEachTable(Visit visit) {
    visit(units), visit(functions), visit(globals), visit(classes);
    visit(forms), visit(steps), visit(numbers), visit(text);
  }
};

template <class Item>
using MappedTable = std::span<const Item>;
using CapturePlan = CapturePlanTables<MappedTable>;

template <class Item>
std::span<const Item> part(std::span<const Item> table, Range range) {
  return table.subspan(range.first, range.count);
}

inline CapturePlan viewCapturePlan(std::string_view file) {
  CapturePlan plan;
  const auto* size = reinterpret_cast<const std::uint64_t*>(file.data());
  const char* next = file.data() + CapturePlan::kTableCount * sizeof *size;
  plan.forEachTable([&]<class Item>(std::span<const Item>& table) {
    table = {reinterpret_cast<const Item*>(next), *size / sizeof(Item)};
    next += *size++;
  });
  return plan;
}

}  // namespace saber::recorder
