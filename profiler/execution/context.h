// The state that all calls of the user's functions share within one worker (the sandboxed process that runs
// them): the program, the code loader, the memory layouts of types, the recorded tests, and the ways to make
// objects.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "core/program.h"
#include "evidence/input_hints.h"
#include "layout/layouts.h"
#include "profiler/jit/loader.h"
#include "profiler/replay/snapshots.h"

namespace saber::profiler::assumed {
class AssumedState;
class RealMemory;
}  // namespace saber::profiler::assumed

namespace saber::profiler::execution {

class Objects;

// The guarded memory in which arguments are built, and from which the user's code allocates.
layout::Memory& arena();

class Context {
public:
  Context(const Program& theProgram, jit::Loader& theLoader, evidence::RecordingSource& theRecordings,
          evidence::InputHints theHints = {});
  ~Context();

  // Stores a shape (a description of a set of values). The pointer is valid for as long as the context.
  template <class Form>
  const Shape* keep(Form form) {
    return &shapes_.emplace_back(Shape{std::move(form)});
  }
  const Shape* maybe(const Shape* inner) { return keep(MaybeShape{inner}); }
  const Shape* text() const { return text_; }
  // The layout of one byte, which is used for the target of a `void*`.
  const layout::Layout& bytes() const { return *bytes_; }

  Objects& objects() { return *objects_; }
  assumed::AssumedState& state() { return *state_; }
  replay::Snapshots& snapshots() { return *snapshots_; }
  bool comparesRevisions() const { return hints.comparing == evidence::Comparing::Revisions; }

  const Program& program;
  jit::Loader& loader;
  evidence::RecordingSource& recordingSource;
  layout::Layouts layouts;
  // The estimated fuel spent in each file during the current job.
  std::map<UnitId, std::int64_t> unitFuel;
  evidence::InputHints hints;

private:
  Unit builtIn_;
  const layout::Layout* bytes_;
  std::deque<Shape> shapes_;
  const Shape* text_;
  std::unique_ptr<replay::Snapshots> snapshots_;
  std::unique_ptr<Objects> objects_;
  std::unique_ptr<assumed::AssumedState> state_;
};

}  // namespace saber::profiler::execution
