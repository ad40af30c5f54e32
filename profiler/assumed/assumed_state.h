// All that a call gets and leaves beyond its plain arguments: the memory that is filled in as it is read, and
// the calls that leave the code base. The outputs are the places written, wherever they are. There is one
// AssumedState in a worker, and it holds the last call.
#pragma once

#include <deque>
#include <vector>

#include "evidence/example.h"
#include "layout/delegate.h"
#include "profiler/assumed/outside_calls.h"
#include "runtime/guards/files.h"

namespace saber::profiler::assumed {

// What a call did to the state.
struct Effects {
  // A hash of the places written and freed, and of the arguments of outside calls. It is 0 if there are none.
  Hash places = 0;
  // A hash of what cannot show that two functions differ, but keeps them from being called the same: which
  // outside functions were called, and what was left in static variables.
  Hash unknown = 0;
};

class AssumedState final : private layout::Delegate, private guards::FileSource {
public:
  AssumedState(const Program& program, jit::Loader& loader, layout::Memory& arena,
               evidence::Comparing comparing);

  // A call goes through these in order. Objects that user code builds are made between `start` and
  // `activate`.
  void start(const Value& input, const abi::FunctionEntry& subject, Hash subjectCode, RealMemory* real);
  // Makes the changes to an object that was built, and to all that it points to, outputs.
  void watch(std::byte* object, const TypeNode& type, std::string_view name);
  // A hash of the watched objects as they were when the call began.
  Hash watchedBefore() const;
  void activate();
  void startOutputs() { hasher_.startOutputs(); }
  Effects effects();

  // A hash of a value and all that it points to.
  Hash digestOf(const std::byte* at, const TypeNode& type);
  // The work that the state has added to the last call, in units of fuel.
  std::int64_t work() const;

  // places.cpp: the last call, for a report.
  std::vector<evidence::PortValue> describeInputs();
  // Adds an argument only if it points into the block of another.
  void describeArgument(const std::string& name, const Value& pointer,
                        std::vector<evidence::PortValue>& places);
  std::vector<evidence::PortValue> describeOutputs();
  void describeObject(const std::string& name, const std::byte* at, const TypeNode& type,
                      std::vector<evidence::PortValue>& places, unsigned depth = 0);

  CellShapes& shapes() { return shapes_; }
  ProgramAddresses& addresses() { return addresses_; }
  TypeNodes& types() { return types_; }
  AssumedMemory& memory() { return memory_; }
  OutsideCalls& calls() { return calls_; }

private:
  struct Watched {
    const std::byte* object;
    const TypeNode* type;
    std::string_view name;
    Hash before;
  };

  Shape shapeOf(TypeRef type) override;
  bool build(TypeRef type, const Value& value, std::byte* at) override;
  void read(TypeRef type, const std::byte* at, Value& value) override;
  std::weak_ordering comparePointers(const Value& left, const Value& right) override;

  std::optional<std::string_view> contentsOf(std::string_view path) override;

  Hash contentsOf(const Cell& cell);
  Hash digestOf(const Watched& watched);
  // Returns 0 if the cell is as it was.
  Hash changeOf(const Cell& cell);
  std::string_view writtenTo(const Cell& cell) const;

  // places.cpp
  std::string nameOf(const Block& block);
  std::string nameOf(const Block& block, std::int32_t offset, const Cell* cell);
  evidence::PortValue describePointer(const std::string& name, const std::byte* pointer);
  void describeChange(const Cell& cell, std::vector<evidence::PortValue>& places);
  evidence::PortValue describeCall(const OutsideCalls::Answered& call);

  layout::Memory& arena_;
  CellShapes shapes_;
  ProgramAddresses addresses_;
  layout::Layouts containers_;
  TypeNodes types_;
  AssumedMemory memory_;
  GraphHasher hasher_;
  OutsideCalls calls_;

  const Value* input_ = nullptr;
  RealMemory* real_ = nullptr;
  std::vector<Watched> watched_;
  std::deque<std::string> texts_;  // the names and contents of the files that the call has asked for
  std::vector<const Cell*> changed_;
};

}  // namespace saber::profiler::assumed
