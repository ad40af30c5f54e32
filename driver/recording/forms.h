// Translates C and C++ types into forms. A form is a list of steps that tells the recorder (the library that
// captures calls while the user's tests run) which bytes of a value to copy and which pointers to follow.
#pragma once

#include <map>
#include <vector>

#include "core/program.h"
#include "runtime/recorder/plan.h"

namespace saber::recording {

template <class Item>
using GrowingTable = std::vector<Item>;
using PlanDraft = recorder::CapturePlanTables<GrowingTable>;

class Forms {
public:
  Forms(const Program& program, PlanDraft& draft);

  // The form of a type. Its steps are filled in later, by `finish`.
  recorder::FormId of(TypeRef type);
  // The form of a pointer to `type` that the recorder follows in the way `how`.
  recorder::FormId pointerTo(TypeRef type, recorder::CaptureStepKind how);

  void finish();

private:
  // The nodes of a standard container point to each other through their base class, which does not say what
  // item follows it in the node. So a form is identified by both types.
  struct FormKey {
    TypeRef type;
    TypeRef item;  // set if `type` is such a base class
    auto operator<=>(const FormKey&) const = default;
  };
  using Steps = std::vector<recorder::CaptureStep>;

  recorder::FormId of(FormKey key);
  void describe(FormKey key, recorder::FormId id);
  void flatten(TypeRef type, std::uint32_t offset, TypeRef item, Steps& steps);
  void flattenRecord(TypeRef type, std::uint32_t offset, TypeRef item, Steps& steps);
  bool flattenLibraryType(TypeRef type, std::uint32_t offset, Steps& steps);
  recorder::CaptureStep pointerStep(TypeRef pointer, std::uint32_t offset, TypeRef item);
  recorder::Range store(const Steps& steps);

  const Program& program_;
  PlanDraft& draft_;
  std::map<FormKey, recorder::FormId> known_;
  std::map<std::pair<recorder::FormId, recorder::CaptureStepKind>, recorder::FormId> pointers_;
  std::vector<std::pair<FormKey, recorder::FormId>> waiting_;
};

// Whether an object of this type starts with a pointer to a vtable.
bool isPolymorphic(const Program& program, TypeRef type);

}  // namespace saber::recording
