#include "metamorphic/property.h"

#include <algorithm>

#include "core/text.h"
#include "metamorphic/checkers.h"
#include "metamorphic/transformers.h"

namespace saber::metamorphic {
namespace {

template <class Row>
const Row* named(std::span<const Row> rows, std::string_view name) {
  const auto found = std::ranges::find(rows, name, &Row::name);
  return found == rows.end() ? nullptr : &*found;
}

std::string filled(std::string_view phrase, std::string_view noun) {
  return std::string(phrase).replace(phrase.find("{}"), 2, noun);
}

}  // namespace

std::string notation(const Property& property) {
  return join(property.inputs, ", ") + ": " + property.transformer + " => " + property.checker;
}

std::string describe(const Property& property) {
  const Transformer* transformer = named(transformers(), property.transformer);
  const Checker* checker = named(checkers(), property.checker);
  if (transformer == nullptr || checker == nullptr) return notation(property);
  const std::string output = property.output.empty() ? "the result" : '`' + property.output + '`';
  return filled(transformer->phrase, '`' + join(property.inputs, "` and `") + '`') + ' ' +
         filled(checker->phrase, output);
}

std::string relation(const Property& property) {
  const Checker* checker = named(checkers(), property.checker);
  const bool isLoose = checker != nullptr && !checker->loosens.empty();
  return property.transformer + " => " + (isLoose ? std::string(checker->loosens) : property.checker);
}

}  // namespace saber::metamorphic
