// How a function responds to a change of its inputs, on every test that can tell.
#pragma once

#include <string>
#include <vector>

namespace saber::metamorphic {

// Transformers and checkers are stored by name, so adding one changes no stored property.
struct Property {
  std::vector<std::string> inputs;  // those that were transformed, together
  std::string transformer;          // "shuffle"
  std::string checker;              // "equal"
  std::string output;               // the one that was checked; empty for the returned value

  bool operator==(const Property&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & inputs & transformer & checker & output;
  }
};

// "values: shuffle => equal".
std::string notation(const Property& property);

// "shuffling `values` leaves the result unchanged".
std::string describe(const Property& property);

// "shuffle => equal": what is left without names and types, and so what two functions can share.
std::string relation(const Property& property);

}  // namespace saber::metamorphic
