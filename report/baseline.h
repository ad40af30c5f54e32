// The clones that a team has accepted, so that a gate trips only on others.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/program.h"
#include "similarity/result.h"

namespace saber::report {

// It holds no line, and any one of these may change without the function being lost.
struct KnownFunction {
  std::string codeBase;
  std::string file;
  std::string name;
  std::string signature;
  std::string code;  // its hash

  auto operator<=>(const KnownFunction&) const = default;
};

struct Baseline {
  // Each is connected by groups and near twins, so that a copy may drift without becoming new.
  std::vector<std::vector<KnownFunction>> clones;
  // By file, a digest of each function that was searched. A search that is luckier than the last may pair two
  // of them, which is no fault of the change in hand.
  std::map<std::string, std::vector<std::uint32_t>> searched;
};

// `result` is that of `program`, here and below.
Baseline baselineOf(const Program& program, const similarity::Result& result);

// Sets `isNew` on groups, near twins and their functions.
void markNew(const Baseline& baseline, const Program& program, similarity::Result& result);

// The same baseline always gives the same bytes.
std::string baselineJson(const Baseline& baseline);

// Throws InputError.
Baseline readBaseline(const std::filesystem::path& file);

}  // namespace saber::report
