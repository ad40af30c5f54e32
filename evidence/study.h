// The result of a study, which runs one function on its own on generated inputs: whether it can be run, which
// branches were covered, and the summaries of its behaviour that are used to find similar functions.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/hash.h"
#include "core/program.h"
#include "core/reason.h"
#include "core/serialize.h"
#include "metamorphic/property.h"
#include "traces/graph.h"

namespace saber::evidence {

struct Coverage {
  std::uint32_t covered = 0;
  std::uint32_t total = 0;

  double share() const { return total == 0 ? 1.0 : static_cast<double>(covered) / total; }
  SABER_SERIALIZE(covered, total)
};

// Hashes of a function's results on the probes, which are fixed inputs that all functions with similar
// parameters get. Neither the order nor the types of the inputs and outputs change a key, so functions that
// behave alike have keys in common.
struct Fingerprint {
  std::vector<Hash> keys;  // sorted; one for each probe and output that gave an answer
  // A hash of all the results, and of the kinds of input and output. It is 0 if there were no results.
  Hash whole = 0;
  SABER_SERIALIZE(keys, whole)
};

// Where the objects and other state in an input came from. If they differ, the last of them in this list
// counts.
enum class InputOrigin : std::uint8_t {
  Generated,  // it holds only plain values, such as numbers and strings
  Recorded,   // from the user's tests
  Built,      // by constructors, factories and public calls
  Harvested,  // kept from a call that one of the program's entry points made
  Assumed,    // filled in as the function read it, so the program may never make such a state
};
inline constexpr std::size_t kInputOriginCount = 5;

// Which inputs a study may use. Two functions can be compared best if both get inputs of one kind.
enum class Planning : std::uint8_t {
  Best,     // whichever reach the most branches
  Assumed,  // assumed memory for everything but numbers
  Built,    // no assumed memory, whose fields are matched by offset
};

struct Study {
  Reason skipped;       // set if no call completed
  bool varies = false;  // identical calls gave different results

  std::uint64_t calls = 0;
  std::uint64_t completed = 0;
  std::int64_t work = 0;  // a deterministic measure of the time that the study took
  std::array<std::uint32_t, kInputOriginCount> origins{};  // how many of its test inputs have each origin
  std::vector<bool> branches;  // for each of its own branches, whether it was taken
  Coverage reach;              // branch coverage, including the callees that it entered
  // The same as `branches`, for the search that assumed nothing. It is empty if there was no such search.
  std::vector<bool> plainBranches;

  std::uint32_t replayed = 0;  // recorded calls that gave their recorded outputs again
  std::uint32_t dropped = 0;   // recorded calls that did not

  Fingerprint fingerprint;
  std::vector<metamorphic::Property> properties;

  std::vector<traces::Graph> traces;  // instruction traces of a few varied calls, the largest first

  // The same for two functions whose pointers and globals are passed in the same way, or 0 if all is assumed.
  Hash callForm = 0;
  // An encoded CallModel: how to call the function, and its generated tests. Only a worker decodes it.
  std::string model;

  bool analysed() const { return !skipped; }
  bool assumesEverything() const { return callForm == 0; }
  SABER_SERIALIZE(skipped, varies, calls, completed, work, origins, branches, reach, plainBranches, replayed,
                  dropped, fingerprint, properties, traces, callForm, model)
};

}  // namespace saber::evidence
