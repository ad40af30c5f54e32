// What running one function on its own showed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/hash.h"
#include "metamorphic/property.h"
#include "traces/graph.h"

namespace saber::profiler {

struct Coverage {
  std::uint32_t covered = 0;
  std::uint32_t total = 0;

  double share() const { return total == 0 ? 1.0 : static_cast<double>(covered) / total; }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & covered & total;
  }
};

// A function's answers to inputs that all functions of its kind share. Neither the order nor the types of its
// inputs and outputs change a key, so functions that behave alike have keys in common.
struct Fingerprint {
  std::vector<Hash> keys;  // sorted; one for each probe and output that gave an answer
  Hash whole = 0;          // of all the answers, and of the kinds of input and output; 0 if there were none

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & keys & whole;
  }
};

struct Study {
  std::string skipped;  // why no call completed, or empty
  bool varies = false;  // identical calls gave different results

  std::uint64_t calls = 0;
  std::uint64_t completed = 0;
  std::vector<bool> branches;  // which of its own were taken
  Coverage reach;              // with those of the callees that it entered

  std::uint32_t replayed = 0;  // recorded calls that gave their recorded outputs again
  std::uint32_t dropped = 0;   // and those that did not

  Fingerprint fingerprint;
  std::vector<metamorphic::Property> properties;
  std::string whyNoProperties;
  std::vector<traces::Graph> traces;  // of a few varied calls, the richest first
  std::string whyNoTraces;

  // How to call it, and its tests. Only a worker can read this.
  std::string notes;

  bool analysed() const { return skipped.empty(); }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & skipped & varies & calls & completed & branches & reach & replayed & dropped & fingerprint;
    archive & properties & whyNoProperties & traces & whyNoTraces & notes;
  }
};

}  // namespace saber::profiler
