// Turns types into the recorder's forms.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "core/program.h"
#include "runtime/recorder/plan.h"

namespace saber::recording {

template <class Item>
using GrowingTable = std::vector<Item>;
using PlanDraft = recorder::PlanTables<GrowingTable>;

class Forms {
public:
  Forms(const Program& program, PlanDraft& draft);

  // Its steps are filled in by `finish`.
  recorder::FormId of(TypeRef type);
  // Of a pointer that is followed in this way.
  recorder::FormId pointerTo(TypeRef type, recorder::StepKind how);

  void finish();

private:
  // A container's nodes point to each other as their base class, which says nothing of the item that follows.
  struct Subject {
    TypeRef type;
    TypeRef item;  // if it is such a base
    auto operator<=>(const Subject&) const = default;
  };
  using Steps = std::vector<recorder::Step>;

  recorder::FormId of(Subject subject);
  void describe(Subject subject, recorder::FormId id);
  void flatten(TypeRef type, std::uint32_t offset, TypeRef item, Steps& steps);
  void flattenRecord(TypeRef type, std::uint32_t offset, TypeRef item, Steps& steps);
  bool flattenLibraryType(TypeRef type, std::uint32_t offset, Steps& steps);
  recorder::Step pointerStep(TypeRef pointer, std::uint32_t offset, TypeRef item);
  recorder::Range store(const Steps& steps);

  const Program& program_;
  PlanDraft& draft_;
  std::map<Subject, recorder::FormId> known_;
  std::map<std::pair<recorder::FormId, recorder::StepKind>, recorder::FormId> pointers_;
  std::vector<std::pair<Subject, recorder::FormId>> waiting_;
};

// Whether an object of it starts with a pointer to a vtable.
bool isPolymorphic(const Program& program, TypeRef type);

}  // namespace saber::recording
