// Objects with invariants are made the way that the code base makes them: by a constructor or factory, and
// then by calls of public methods.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "profiler/evidence/operations.h"
#include "profiler/evidence/testimony.h"
#include "profiler/execution/arguments.h"

namespace saber::profiler {

class ObjectClass {
public:
  // Keeps the operations that can be called and that sometimes succeed.
  ObjectClass(Context& context, TypeRef type, const Operations& operations,
              std::vector<RecordedObject> recorded, unsigned nesting);
  ~ObjectClass();

  const Shape& shape() const { return shape_; }
  TypeRef type() const { return type_; }
  bool canBeMade() const;
  // Some of its objects are of derived classes, whose own members cannot be read through this one.
  bool isPolymorphic() const { return isPolymorphic_; }

  // Restores a snapshot, or runs the calls under the guards. Null if one of them does not return, or the
  // object does not survive it.
  std::byte* make(const Value& calls) const;

private:
  struct Callable;

  bool adopt(Context& context, const Related& related, bool isMaker, unsigned nesting);
  std::byte* start(const Callable& maker, const Value& call) const;
  bool sometimesSucceeds(const Operation& operation, bool isMaker) const;

  Snapshots& snapshots_;
  TypeRef type_;
  Shape shape_;
  bool isPolymorphic_ = false;
  std::vector<Callable> makers_;
  std::vector<Callable> steps_;
};

class Objects {
public:
  explicit Objects(Context& context) : context_(context), index_(context.program) {}

  // Null if values of the type are better built field by field, or cannot be made at all. Finding a class for
  // the first time runs user code, and so ends the call in progress.
  const ObjectClass* find(TypeRef type, unsigned nesting);

private:
  bool needsMaking(TypeRef type, const Operations& operations);

  Context& context_;
  OperationIndex index_;
  std::map<std::tuple<const CodeBase*, std::string, std::uint64_t, unsigned>, std::unique_ptr<ObjectClass>>
      classes_;
};

}  // namespace saber::profiler
