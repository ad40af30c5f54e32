// Makes objects to pass to the user's functions. Filling in the fields at random would break a class's
// invariants, so an object is made as the user's code would make it: by a constructor, a factory or an init
// function, followed by calls of public methods. It can also be a copy of an object that was recorded from
// the user's tests.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "core/operations.h"
#include "evidence/recording_source.h"
#include "profiler/execution/arguments.h"
#include "profiler/replay/snapshots.h"

namespace saber::profiler::execution {

// A maker (a constructor or factory) may take an object as an argument, but that object's maker may not. So
// no object is made at this nesting or deeper.
inline constexpr unsigned kMaxNesting = 2;

class ObjectClass {
public:
  // A constructor, factory or method, ready to be called.
  struct PreparedCall {
    Hash key = 0;
    FunctionId function{};
    CallPlan plan;
    abi::Thunk thunk = nullptr;
    SlotList slots;
    Making making{};
    std::size_t offset = 0;  // the offset of the base class within the derived one
    std::size_t objectArgument =
        0;  // the argument that receives the object, or the place for a pointer to it
    std::size_t objectSize = 0;
    std::size_t resultSize = 0;

    // Returns the address of the result, or null if the call did not return.
    std::byte* call(const Value& call, std::byte* object) const;
  };

  // Keeps only the constructors, factories and methods that can be called and that sometimes succeed.
  ObjectClass(Context& context, TypeRef type, const Operations& operations,
              std::vector<evidence::RecordedObject> recorded, unsigned nesting);
  ~ObjectClass();

  const Shape& shape() const { return shape_; }
  TypeRef type() const { return type_; }
  bool canBeMade() const;
  // Whether some of its objects are of derived classes, whose additional members cannot be read through this
  // type.
  bool isPolymorphic() const { return isPolymorphic_; }

  // Restores a recorded object, or runs the calls under the guards. Returns null if a call does not return,
  // or frees the object.
  std::byte* make(const Value& calls) const;
  // The maker or step that one of those calls names, or null.
  const PreparedCall* operationOf(const Value& call, bool isMaker) const;

private:
  bool addOperation(Context& context, const Related& related, bool isMaker, unsigned nesting);
  std::byte* start(const PreparedCall& maker, const Value& call) const;
  bool sometimesSucceeds(const Operation& operation, bool isMaker) const;

  replay::Snapshots& snapshots_;
  TypeRef type_;
  Shape shape_;
  bool isPolymorphic_ = false;
  std::vector<PreparedCall> makers_;
  std::vector<PreparedCall> steps_;
};

class Objects {
public:
  // See OperationIndex for `namedFactories`.
  explicit Objects(Context& context, std::span<const FunctionId> namedFactories = {})
      : context_(context), index_(context.program, namedFactories) {}

  // Returns null if values of the type are better built field by field, or cannot be made at all. The first
  // lookup of a class runs user code, and so ends the call in progress.
  const ObjectClass* find(TypeRef type, unsigned nesting);

private:
  struct Known {
    std::unique_ptr<ObjectClass> objectClass;
    std::vector<UnitId> units;  // that were loaded for it
  };

  std::unique_ptr<ObjectClass> classOf(TypeRef type, unsigned nesting);
  Operations operationsOn(TypeRef type);
  bool needsMaking(TypeRef type, const Operations& operations);

  Context& context_;
  OperationIndex index_;
  std::map<std::tuple<const CodeBase*, std::string, std::uint64_t, unsigned>, Known> classes_;
};

}  // namespace saber::profiler::execution
