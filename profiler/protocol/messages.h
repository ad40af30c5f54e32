// What saber and a worker say to each other.
//
//   saber:  the code bases, once
//   worker: an empty message, once it is ready; or else it writes the cause to stderr, and ends
//   saber:  a Job
//   worker: any number of NeedObject, NeedCalls and NeedInstances, each answered as it says;
//           then one Done or Failed
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/program.h"
#include "profiler/evidence/comparison.h"
#include "profiler/evidence/heat.h"
#include "profiler/evidence/scenario.h"
#include "profiler/evidence/testimony.h"

namespace saber::profiler {

// Gives a Study.
struct StudyJob {
  FunctionId function{};
  std::uint64_t seed = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function & seed;
  }
};

// A function with the notes of its Study.
struct Studied {
  FunctionId function{};
  std::string notes;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function & notes;
  }
};

// Gives a Compared.
struct CompareJob {
  std::array<Studied, 2> pair;
  std::uint64_t seed = 0;
  Effort effort = Effort::Usual;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & pair & seed & effort;
  }
};

// Gives a bool.
struct ConfirmJob {
  std::array<Studied, 2> pair;
  std::string claim;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & pair & claim;
  }
};

// Runs the generation loop for at least a number of calls, and gives how many it made.
struct MeasureJob {
  Studied subject;
  std::uint64_t calls = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & subject & calls;
  }
};

// Gives an Audition.
struct AuditionJob {
  Studied subject;
  std::vector<Testified> validCalls;
  std::vector<Studied> candidates;
  std::uint64_t seed = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & subject & validCalls & candidates & seed;
  }
};

// Gives a Turn for each call.
struct TurnsJob {
  std::array<Studied, 2> pair;  // the subject and its understudy
  std::string mapping;
  std::vector<RecordedCall> calls;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & pair & mapping & calls;
  }
};

using Job = std::variant<StudyJob, ScenarioJob, RecordedBranchesJob, PlaybackJob, CompareJob, ConfirmJob,
                         MeasureJob, AuditionJob, TurnsJob>;

// Answered by a vector of Testified.
struct NeedCalls {
  FunctionId function{};

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function;
  }
};

// Answered by a vector of RecordedObject.
struct NeedInstances {
  std::string codeBase;
  std::string identity;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & codeBase & identity;
  }
};

// Answered by an ObjectFile.
struct NeedObject {
  UnitId unit{};

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & unit;
  }
};

// Needs no answer.
struct Burned {
  std::vector<Heat> heat;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & heat;
  }
};

struct Done {
  std::string answer;  // encoded, as the job says

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & answer;
  }
};

struct Failed {
  std::string reason;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & reason;
  }
};

using Reply = std::variant<NeedObject, NeedCalls, NeedInstances, Burned, Done, Failed>;
using ObjectFile = std::variant<Done, Failed>;

}  // namespace saber::profiler
