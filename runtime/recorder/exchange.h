// The protocol between `saber record` and the recorder, the library that is preloaded into the user's test
// programs to record their function calls. They communicate through a folder that an environment variable
// names. saber writes two files there: the plan, which describes the functions and types (plan.h), and the
// options, which say what to record. Each instrumented process writes a log of events.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/recording.h"
#include "core/wire.h"

namespace saber::recorder {

inline constexpr const char* kFolderVariable = "SABER_RECORDING";
inline constexpr const char* kPlanFile = "plan";
inline constexpr const char* kOptionsFile = "options";
inline constexpr const char* kLogPrefix = "log-";
// The prefix of the symbolic links by which processes agree on how to number tests whose names differ only in
// a secret.
inline constexpr const char* kNamePrefix = "name-";

// Hashes the arguments and the globals of a call, with all the memory that they point to.
inline Hash hashOfInputs(const Image& before) {
  return hashText(wire::encode(before));
}

// Replacement outputs for those calls of one test that have certain inputs.
struct Patch {
  Hash test = 0;
  Hash inputs = 0;            // hashOfInputs
  std::uint64_t ordinal = 0;  // decides between patches for the same inputs
  bool skipsCall = false;
  // The block of each root overwrites the result, or what that argument points to. The block of a global
  // overwrites the global.
  Image outputs;
  SABER_SERIALIZE(test, inputs, ordinal, skipsCall, outputs)
};

// Once a process has logged this many bytes, it logs only which functions it calls.
inline constexpr std::uint64_t kFullLog = 512 << 20;

struct RecorderOptions {
  std::string directory;  // the paths of programs are logged relative to this
  // If it is not empty, only these tests are recorded, in detail: every call of theirs, up to kDetailedCalls.
  std::vector<Hash> detailedTests;
  Hash onlyFunction = 0;  // if not 0, no other function is recorded
  std::vector<Patch> patches;
  std::uint64_t fullLog = kFullLog;
  // The secrets among the command's arguments. Those in environment variables are never written here, since
  // each process inherits them.
  std::vector<std::string> secrets;
  SABER_SERIALIZE(directory, detailedTests, onlyFunction, patches, fullLog, secrets)
};

// How many calls of one function are recorded from a test that is recorded in detail.
inline constexpr std::uint64_t kDetailedCalls = 256;

// A log is a series of entries, each a header and then `size` bytes. It ends at a header of zeros.
enum class Event : std::uint32_t {
  End,
  Started,    // the bytes are a RecordedTest for the whole program; `number` is 1 in a child of a test
  TestBegan,  // the bytes are a RecordedTest; `number` is 1 in a child that inherits it
  TestEnded,  // `number` is a TestOutcome
  Exited,     // `number` is the status
  Attached,   // `number` is an Attachment
  Entered,    // the bytes are an Image; `number` is the ordinal
  Left,       // the bytes are an Image, or none if it was too large or held a secret
  // A call that is not recorded, and perhaps later ones too. `number` is 1 if it could have been.
  NotRecorded,
  Patched,
  // A call that is not recorded because it held a secret. The bytes are the name of the environment variable,
  // if the secret came from one.
  HeldSecret,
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
