// CallSequence is a generated test in the form that the fuzzer mutates: a list of steps. Each step is one
// statement, usually a call, with its argument values, and may use objects that earlier steps made. This
// header also has the functions that edit a sequence.
#pragma once

#include <cstdint>
#include <vector>

#include "core/value.h"

namespace saber::profiler::sequences {

// An index into a StepCatalog. Catalogs made from the same ApiSurface use the same indices, except for the
// entry points added to them.
enum class StepKindId : std::uint32_t {};

inline constexpr std::size_t kNoStep = SIZE_MAX;

struct CallStep {
  StepKindId kind{};
  std::vector<std::size_t> links;  // for each parameter, the step that makes its object, or kNoStep
  Value values;                    // one item for each parameter, then one for each global

  bool operator==(const CallStep&) const = default;
  SABER_SERIALIZE(kind, links, values)
};

using CallSequence = std::vector<CallStep>;

// The functions below adjust the links when steps move.
void insertStep(CallSequence& sequence, std::size_t at, CallStep step);
// Returns a copy without the unwanted steps, and without the steps that use their objects.
CallSequence filtered(const CallSequence& sequence, std::vector<bool> wanted);
CallSequence without(const CallSequence& sequence, std::size_t step);
// Makes the steps from `first` on use the object of step `to` instead of that of step `from`.
void redirect(CallSequence& sequence, std::size_t first, std::size_t from, std::size_t to);

// A sequence that makes an object and brings it into some state. `maker` is the step that makes it.
struct Recipe {
  CallSequence sequence;
  std::size_t maker = 0;
  SABER_SERIALIZE(sequence, maker)
};
// Extracts the steps that bring the object of step `maker` to the state that it has before step `end`.
Recipe recipeFor(const CallSequence& sequence, std::size_t maker, std::size_t end);

// These convert between the values of all steps and a single record.
Value valuesOf(const CallSequence& sequence);
CallSequence withValues(CallSequence sequence, const Value& values);

}  // namespace saber::profiler::sequences
