// What assumed memory knows about the user's types: which field lies at an offset, and what kind of cell it
// needs. A type is looked into only when a call touches it, so the cost does not depend on how types are
// linked.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "core/program.h"
#include "layout/layouts.h"
#include "profiler/assumed/cell_type.h"

namespace saber::profiler::assumed {

struct TypeNode {
  enum class Kind : std::uint8_t {
    Untyped,  // void, a function, or a type that is only declared
    Scalar,   // one cell: a number, a run of bit fields, a pointer or a container
    Array,
    Record,
    Union,
    EmptyTree,  // the header of a std::map or std::set that has no layout
  };
  struct Part {
    std::string name;  // empty for a base class
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    TypeRef type;
    mutable const TypeNode* node = nullptr;
  };
  struct BitField {
    std::uint8_t shift = 0;
    std::uint8_t width = 0;
  };

  Kind kind = Kind::Untyped;
  TypeRef type;
  std::uint64_t size = 0;
  CellType cell;
  const layout::Layout* layout = nullptr;  // of a container
  std::vector<Part> parts;                 // in order of offset
  std::vector<BitField> bitFields;
  Hash structure = 0;          // the same for records whose fields have the same offsets and kinds
  bool linksToItself = false;  // it has a field that points to its own type
  bool isCharacter = false;    // it is one byte of text
  bool isOfLibrary = false;
  mutable const TypeNode* target = nullptr;

  bool is(CellType::Kind cellKind) const { return kind == Kind::Scalar && cell.kind() == cellKind; }
};

// The smallest part of a type that holds a given byte.
struct Leaf {
  const TypeNode* node = nullptr;  // null for padding and for what has no type
  std::int64_t offset = 0;
  std::uint64_t size = 0;
  bool isPadding = false;
  bool mayBePointer = false;  // it lies in a union, and one member has a pointer here
  // The array that it lies in, if any. The size is 0 for a flexible array.
  const TypeNode* array = nullptr;
  std::int64_t arrayOffset = 0;
  std::uint64_t librarySize = 0;  // the size of the library object that starts at the byte, if any
};

class TypeNodes {
public:
  // `containers` must leave the items of containers to assumed memory.
  TypeNodes(const Program& program, layout::Layouts& containers, CellShapes& shapes);

  const TypeNode& of(TypeRef type);
  const TypeNode& of(const TypeNode::Part& part) {
    return *(part.node ? part.node : part.node = &of(part.type));
  }
  // What a pointer points to, or the item of an array.
  const TypeNode& targetOf(const TypeNode& node) {
    return *(node.target ? node.target : node.target = &of(node.type.target()));
  }
  const TypeNode& string() const { return *string_; }

  // An offset outside the type is taken to be in an array of it. Of a union's members, the first for which
  // `fits` holds is chosen. If `path` is given, the names of the members on the way are added to it.
  Leaf leafAt(const TypeNode& type, std::int64_t offset, FunctionRef<bool(const Leaf&)> fits,
              std::string* path = nullptr);

private:
  void describe(TypeNode& node);
  void describeNumber(TypeNode& node);
  bool describeContainer(TypeNode& node);
  void describeRecord(TypeNode& node);
  void addBitField(TypeNode& record, const Field& field);
  Leaf descend(const TypeNode& node, Leaf leaf, std::int64_t offset, FunctionRef<bool(const Leaf&)> fits,
               std::string* path);

  const Program& program_;
  layout::Layouts& containers_;
  CellShapes& shapes_;
  std::map<TypeRef, TypeNode> nodes_;
  std::deque<TypeNode> bitFieldRuns_;
  Unit builtIn_;
  const TypeNode* string_ = nullptr;
};

// The kinds of stream that saber can make.
enum class StreamKind : std::uint8_t { None, File, In, Out, InOut };
StreamKind streamKindOf(TypeRef type);

}  // namespace saber::profiler::assumed
