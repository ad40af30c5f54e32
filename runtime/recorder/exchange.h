// How saber and the recorder talk: through a folder that an environment variable names. saber puts the plan
// and the orders there, and each instrumented process leaves a log.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/recording.h"
#include "core/wire.h"

namespace saber::recorder {

inline constexpr const char* kFolderVariable = "SABER_RECORDING";
inline constexpr const char* kPlanFile = "plan";
inline constexpr const char* kOrdersFile = "orders";
inline constexpr const char* kLogPrefix = "log-";
// Of the links by which processes agree on the numbers of tests that differ only in a secret.
inline constexpr const char* kNamePrefix = "name-";

// Of the arguments and the globals, with all that they lead to.
inline Hash hashOfInputs(const Image& before) {
  return hashText(wire::encode(before));
}

// Outputs for the calls of one test that have certain inputs.
struct Patch {
  Hash test = 0;
  Hash inputs = 0;            // hashOfInputs
  std::uint64_t ordinal = 0;  // decides between patches for the same inputs
  bool skipsCall = false;
  // A root's block is written over the result, or over what the argument points to. So is a global's.
  Image outputs;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & test & inputs & ordinal & skipsCall & outputs;
  }
};

// Once a process has logged this much, it only names the functions that it calls.
inline constexpr std::uint64_t kFullLog = 512 << 20;

struct Orders {
  std::string directory;         // that programs are named from
  std::vector<Hash> closeTests;  // if any: record only these tests, and every call of theirs up to a limit
  Hash onlyFunction = 0;         // if not 0: watch no other
  std::vector<Patch> patches;
  std::uint64_t fullLog = kFullLog;
  // Of the command's arguments. Those of variables are never written here: each process inherits them.
  std::vector<std::string> secrets;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & directory & closeTests & onlyFunction & patches & fullLog & secrets;
  }
};

// How many calls of one function are recorded from a test that is watched closely.
inline constexpr std::uint64_t kCloseCalls = 256;

// A log is a series of entries, each a header and then `size` bytes. It ends at a header of zeros.
enum class Event : std::uint32_t {
  End,
  Started,     // the bytes are a RecordedTest for the whole program; `number` is 1 in a child of a test
  TestBegan,   // the bytes are a RecordedTest; `number` is 1 in a child that inherits it
  TestEnded,   // `number` is a TestOutcome
  Exited,      // `number` is the status
  Attached,    // `number` is an Attachment
  Entered,     // the bytes are an Image; `number` is the ordinal
  Left,        // the bytes are an Image, or none if it was too large or held a secret
  PassedOver,  // a call that is not recorded, and perhaps more; `number` is 1 if it could have been
  Patched,
  HeldSecret,  // a call that is not recorded for that; the bytes are the name of the variable, if it was one
};

enum class Attachment : std::uint8_t { Indexed, NotIndexed, OtherVersion };

struct EntryHeader {
  Event event = Event::End;
  std::uint32_t size = 0;
  std::uint64_t number = 0;
  Hash function = 0;
  std::uint64_t ticket = 0;  // the same for a call's Entered and Left
};

}  // namespace saber::recorder
