// What all the calls of one worker share.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "core/program.h"
#include "profiler/jit/loader.h"
#include "profiler/layout/layouts.h"

namespace saber::profiler {

class Objects;
class Snapshots;
class Testimony;

// The guards' arena.
layout::Memory& arena();

class Context {
public:
  Context(const Program& theProgram, Loader& theLoader, Testimony& theTestimony);
  ~Context();

  // These shapes live as long as the context.
  template <class Form>
  const Shape* keep(Form form) {
    return &shapes_.emplace_back(Shape{std::move(form)});
  }
  const Shape* maybe(const Shape* inner) { return keep(MaybeShape{inner}); }
  const Shape* text() const { return text_; }
  // What a `void*` points to.
  const layout::Layout& bytes() const { return *bytes_; }

  Objects& objects() { return *objects_; }
  Snapshots& snapshots() { return *snapshots_; }

  const Program& program;
  Loader& loader;
  Testimony& testimony;
  layout::Layouts layouts;
  std::map<UnitId, std::int64_t> heat;  // since it was last taken

private:
  Unit builtIn_;
  const layout::Layout* bytes_;
  std::deque<Shape> shapes_;
  const Shape* text_;
  std::unique_ptr<Snapshots> snapshots_;
  std::unique_ptr<Objects> objects_;
};

}  // namespace saber::profiler
