// The parsed command line: one struct with the values of all options and operands, which every command
// receives.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/scope/rules.h"
#include "analysis/settings.h"
#include "core/recording.h"
#include "host/budget.h"
#include "host/parallel.h"
#include "store/sharing.h"

namespace saber::cli {

enum class Format : std::uint8_t { Text, Json, Xml, Html, Sarif, Markdown };

enum class Colour : std::uint8_t { Auto, Always, Never };

enum class Option : std::uint8_t;

struct GivenOption {
  Option option{};
  std::string value;
};

// The table in options.cpp says which option fills which member.
struct Arguments {
  std::string_view command;
  std::vector<GivenOption> commandLine;  // without what the config file adds
  std::vector<std::string> operands;
  std::vector<std::string> afterDashes;  // what follows `--`: compiler flags, or a command

  std::filesystem::path workspace = ".saber";
  Format format = Format::Text;
  std::filesystem::path output;  // empty for stdout
  bool verbose = false;
  unsigned jobs = host::coreCount();
  std::uint64_t seed = 0;
  std::vector<std::string> factories;  // names or globs of functions
  std::vector<scope::Glob> samples;
  host::Budget budget;
  store::Sharing sharing;
  unsigned slurmTasks = 0;  // in each job array, or 0 to run on this machine alone
  Colour colour = Colour::Auto;
  std::filesystem::path config;  // the config file that was given or found, or empty
  bool noConfig = false;

  std::string name;                   // the name of a code base, or empty
  std::filesystem::path buildFolder;  // the folder that holds compile_commands.json, or empty

  std::vector<std::filesystem::path> libraries;  // the user's own: source files or folders
  bool noCatalogue = false;

  scope::Rules scope;
  std::filesystem::path baseline;     // to read, or empty
  std::filesystem::path newBaseline;  // to write, or empty
  bool failOnNew = false;
  bool failOnChange = false;
  std::filesystem::path regressionTests;  // to write, or empty
  std::filesystem::path patch;            // to write, or empty

  std::size_t count = 10;  // the number of tests to recommend
  std::string signature;
  std::string branch;
  std::string test;
  std::filesystem::path graph;
  bool force = false;
  std::optional<Framework> framework;  // of the tests to write

  bool noRun = false;
  analysis::Settings settings;

  std::optional<std::chrono::seconds> testTimeout;  // for the command that `record` runs
  std::vector<std::string> lessRelevantTests;       // globs
  std::vector<std::string> relevantTests;
};

}  // namespace saber::cli
