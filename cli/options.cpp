#include "cli/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/option_values.h"
#include "core/error.h"
#include "core/spelling.h"
#include "core/text.h"

namespace saber::cli {
namespace {

// Each job is a process, so a larger number must be a typing mistake.
constexpr unsigned kMostJobs = 1024;
// The longest path that Linux allows.
constexpr std::size_t kLongestValue = 4096;

using Text = std::string_view;
using namespace value;

void addKinds(Arguments& to, Text text) {
  for (const analysis::Exclusion kind : kinds(text)) to.scope.with.insert(kind);
}

template <analysis::UseCase Wanted>
bool isFor(const Arguments& arguments) {
  return arguments.settings.useCase == Wanted;
}

// The config's `baseline` and `fail-on-new` do not apply to a run that writes a new baseline.
bool isGated(const Arguments& arguments) {
  return isFor<analysis::UseCase::Baseline>(arguments) && arguments.newBaseline.empty();
}

constexpr OptionSpec kOptions[] = {
    {.id = Option::Workspace,
     .name = "workspace",
     .value = "DIR",
     .help = "where code bases and results are kept (default: .saber)",
     .store = [](Arguments& to, Text text) { to.workspace = text; }},
    {.id = Option::Format,
     .name = "format",
     .value = "FORMAT",
     .help = "text (default) or json; for findings also html, sarif or xml; for a diff also markdown",
     .store = [](Arguments& to, Text text) { to.format = format(text); },
     .inConfig = InConfig::ForReports},
    {.id = Option::Output,
     .name = "output",
     .letter = 'o',
     .value = "FILE",
     .help = "write the result there instead of to stdout",
     .store = [](Arguments& to, Text text) { to.output = text == "-" ? "" : text; },
     .inConfig = InConfig::ForReports},
    {.id = Option::Verbose,
     .name = "verbose",
     .letter = 'v',
     .help = "leave nothing out of the text",
     .store = [](Arguments& to, Text) { to.verbose = true; },
     .applies = [](const Arguments& run) { return run.format == Format::Text; }},
    {.id = Option::Jobs,
     .name = "jobs",
     .letter = 'j',
     .value = "N",
     .help = "how many cores to use (default: all)",
     .store = [](Arguments& to, Text text) { to.jobs = whole(text, 1, kMostJobs); }},
    {.id = Option::Seed,
     .name = "seed",
     .value = "N",
     .help = "of the generated inputs: the same seed gives the same result (default: 0)",
     .store = [](Arguments& to, Text text) { to.seed = whole(text, 0, UINT64_MAX); }},
    {.id = Option::Factories,
     .name = "factories",
     .value = "GLOB",
     .repeats = true,
     .help = "build objects with these functions",
     .store = [](Arguments& to, Text text) { to.factories.emplace_back(text); },
     .inConfig = InConfig::Added},
    {.id = Option::Samples,
     .name = "samples",
     .value = "GLOB",
     .repeats = true,
     .help = "files that the program accepts, as a start for the text that its entry points get",
     .store = [](Arguments& to,
                 Text text) { to.samples.emplace_back(std::string(text), std::filesystem::current_path()); },
     .inConfig = InConfig::Added},
    {.id = Option::Colour,
     .name = "color",
     .value = "WHEN",
     .help = "auto (default: on a terminal), always or never",
     .store = [](Arguments& to, Text text) { to.colour = colour(text); }},
    {.id = Option::Config,
     .name = "config",
     .value = "FILE",
     .help = "take options from there (default: .saber.yaml, here or above in the checkout)",
     .store = [](Arguments& to, Text text) { to.config = text; },
     .inConfig = InConfig::Never},
    {.id = Option::NoConfig,
     .name = "no-config",
     .help = "read no .saber.yaml",
     .store = [](Arguments& to, Text) { to.noConfig = true; },
     .inConfig = InConfig::Never},
    {.id = Option::Include,
     .name = "include",
     .value = "GLOB",
     .repeats = true,
     .help = "look only at the functions of these files or folders",
     .store = [](Arguments& to, Text text) { to.scope.given.include.push_back(glob(text)); }},
    {.id = Option::Exclude,
     .name = "exclude",
     .value = "GLOB",
     .repeats = true,
     .help = "leave out the functions of these files or folders",
     .store = [](Arguments& to, Text text) { to.scope.given.exclude.push_back(glob(text)); },
     .inConfig = InConfig::Added},
    {.id = Option::With,
     .name = "with",
     .value = "KIND",
     .repeats = true,
     .help = "take in code that is left out by default: tests, generated or vendored",
     .store = addKinds,
     .inConfig = InConfig::Added},
    {.id = Option::Library,
     .name = "library",
     .value = "PATH",
     .repeats = true,
     .help = "also find rewritten versions of the functions in these sources",
     .store = [](Arguments& to, Text text) { to.libraries.emplace_back(text); },
     .inConfig = InConfig::Added,
     .applies = isFor<analysis::UseCase::Baseline>},
    {.id = Option::NoCatalogue,
     .name = "no-catalogue",
     .help = "do not look for rewritten functions of the standard libraries",
     .store = [](Arguments& to, Text) { to.noCatalogue = true; }},
    {.id = Option::Baseline,
     .name = "baseline",
     .value = "FILE",
     .help = "tell new clones from those that are accepted there",
     .store = [](Arguments& to, Text text) { to.baseline = text; },
     .applies = isGated},
    {.id = Option::FailOnNew,
     .name = "fail-on-new",
     .help = "end with status 1 if a clone is not in the baseline",
     .store = [](Arguments& to, Text) { to.failOnNew = true; },
     .applies = isGated},
    {.id = Option::WriteBaseline,
     .name = "write-baseline",
     .value = "FILE",
     .help = "accept the clones that this run finds",
     .store = [](Arguments& to, Text text) { to.newBaseline = text; },
     .inConfig = InConfig::Never},
    {.id = Option::FailOnChange,
     .name = "fail-on-change",
     .help = "end with status 1 if they differ, and 4 if that could not be checked",
     .store = [](Arguments& to, Text) { to.failOnChange = true; }},
    {.id = Option::Tests,
     .name = "tests",
     .value = "FILE",
     .help = "write a test for each difference to this file",
     .store = [](Arguments& to, Text text) { to.regressionTests = text; },
     .inConfig = InConfig::Never},
    {.id = Option::Name,
     .name = "name",
     .value = "NAME",
     .help = "of the code base (default: the folder's name)",
     .store = [](Arguments& to, Text text) { to.name = text; }},
    {.id = Option::BuildFolder,
     .name = "build-dir",
     .letter = 'p',
     .value = "DIR",
     .help = "take files and flags from compile_commands.json there",
     .store = [](Arguments& to, Text text) { to.buildFolder = text; }},
    {.id = Option::Count,
     .name = "count",
     .letter = 'k',
     .value = "N",
     .help = "how many tests to show (default: 10)",
     .store = [](Arguments& to, Text text) { to.count = whole(text, 1); }},
    {.id = Option::Signature,
     .name = "signature",
     .value = "TEXT",
     .help = "of a function that is not written yet",
     .store = [](Arguments& to, Text text) { to.signature = text; }},
    {.id = Option::Branch,
     .name = "branch",
     .value = "LINE:WAY",
     .help = "only this one: 12:true, 12:false, 20:case or 18:default",
     .store = [](Arguments& to, Text text) { to.branch = text; }},
    {.id = Option::Test,
     .name = "test",
     .value = "SUITE.NAME",
     .help = "derive new tests from this one",
     .store = [](Arguments& to, Text text) { to.test = text; }},
    {.id = Option::Graph,
     .name = "graph",
     .value = "FILE",
     .help = "draw the control-flow graph, as .svg or .dot",
     .store = [](Arguments& to, Text text) { to.graph = text; }},
    {.id = Option::Framework,
     .name = "framework",
     .value = "NAME",
     .help = "gtest, catch2, doctest or c; the default is what the project's tests use",
     .store = [](Arguments& to, Text text) { to.framework = framework(text); }},
    {.id = Option::Force,
     .name = "force",
     .help = "replace files that exist",
     .store = [](Arguments& to, Text) { to.force = true; }},
    {.id = Option::NoRun,
     .name = "no-run",
     .help = "run nothing, and so give only what is known already",
     .store = [](Arguments& to, Text) { to.noRun = true; }},
    {.id = Option::UseCase,
     .name = "use-case",
     .value = "CASE",
     .help = "baseline (default), debug, refactor or feature",
     .store = [](Arguments& to, Text text) { to.settings.useCase = useCase(text); }},
    {.id = Option::Subject,
     .name = "subject",
     .value = "GLOB",
     .repeats = true,
     .help = "find clones of these functions or classes only",
     .store = [](Arguments& to, Text text) { to.settings.subjects.emplace_back(text); }},
    {.id = Option::Weights,
     .name = "weights",
     .value = "IO,TRACE,META",
     .help = "of I/O, trace and metamorphic similarity in the score",
     .store = [](Arguments& to, Text text) { to.settings.weights = weights(text); }},
    {.id = Option::Threshold,
     .name = "threshold",
     .value = "T",
     .help = "the least score of a clone, from 0 to 1",
     .store = [](Arguments& to, Text text) { to.settings.threshold = fraction(text); }},
    {.id = Option::RelevanceRatio,
     .name = "relevance-ratio",
     .value = "R",
     .help = "0 counts the candidate's inputs as much as the subject's, 1 not at all",
     .store = [](Arguments& to, Text text) { to.settings.relevanceRatio = fraction(text); }},
    {.id = Option::Top,
     .name = "top",
     .value = "N",
     .help = "clones for each subject; 0 for all (default: 5)",
     .store = [](Arguments& to, Text text) { to.settings.top = whole(text, 0); }},
    {.id = Option::Faulty,
     .name = "faulty",
     .value = "SUITE.NAME",
     .repeats = true,
     .help = "debug: a test that passes but is known to be wrong",
     .store = [](Arguments& to, Text text) { to.settings.faultyTests.emplace_back(text); },
     .applies = isFor<analysis::UseCase::Debug>},
    {.id = Option::All,
     .name = "all",
     .help = "refactor: also offer replacements that are no simpler",
     .store = [](Arguments& to, Text) { to.settings.showAll = true; },
     .applies = isFor<analysis::UseCase::Refactor>},
    {.id = Option::Patch,
     .name = "patch",
     .value = "FILE",
     .help = "refactor: write the best replacement of each function as a patch for `git apply`",
     .store = [](Arguments& to, Text text) { to.patch = text; },
     .inConfig = InConfig::Never},
    {.id = Option::Exhaustive,
     .name = "exhaustive",
     .help = "compare every pair, not only the likely ones (slow)",
     .store = [](Arguments& to, Text) { to.settings.exhaustive = true; }},
    {.id = Option::TimeLimit,
     .name = "time-limit",
     .value = "SECONDS",
     .help = "stop after this long and report what is known; the next run goes on from there",
     .store =
         [](Arguments& to, Text text) {
           to.budget.deadline = host::Budget::Clock::now() + std::chrono::seconds(whole(text, 1));
         }},
    {.id = Option::MemoryLimit,
     .name = "memory-limit",
     .value = "MIB",
     .help = "keep saber and its workers to about this many mebibytes, or stop likewise",
     .store = [](Arguments& to, Text text) { to.budget.memory = whole(text, 1) << 20U; }},
    {.id = Option::Cache,
     .name = "cache",
     .value = "DIR",
     .help = "share work through this folder with checkouts and machines that you trust",
     .store = [](Arguments& to, Text text) { to.sharing.cache = text; }},
    {.id = Option::PrivateCache,
     .name = "private-cache",
     .value = "DIR",
     .help = "share the work that uses recorded tests through this folder, which only you can read",
     .store = [](Arguments& to, Text text) { to.sharing.privateCache = text; },
     .inConfig = InConfig::Never},
    {.id = Option::Slurm,
     .name = "slurm",
     .value = "N",
     .help = "run the work as Slurm job arrays of N tasks; -j then gives the cores of each",
     .store = [](Arguments& to, Text text) { to.slurmTasks = whole(text, 1, kMostShards); },
     .inConfig = InConfig::Never},
    {.id = Option::Shard,
     .name = "shard",
     .value = "STAGE:I/N",
     .help = "only put share I of N of a stage into the cache: index, study, compare or all",
     .store = [](Arguments& to, Text text) { to.sharing.shard = shard(text); },
     .inConfig = InConfig::Never},
    {.id = Option::Timeout,
     .name = "timeout",
     .value = "SECONDS",
     .help = "end the tests after this long, and keep the calls made so far",
     .store = [](Arguments& to, Text text) { to.testTimeout = std::chrono::seconds(whole(text, 1)); }},
    {.id = Option::LessRelevant,
     .name = "less-relevant",
     .value = "GLOB",
     .repeats = true,
     .help = "give these tests' calls less weight in the score",
     .store = [](Arguments& to, Text text) { to.lessRelevantTests.emplace_back(text); }},
    {.id = Option::Relevant,
     .name = "relevant",
     .value = "GLOB",
     .repeats = true,
     .help = "undo --less-relevant",
     .store = [](Arguments& to, Text text) { to.relevantTests.emplace_back(text); }},
};

}  // namespace

std::span<const OptionSpec> optionTable() {
  return kOptions;
}

const OptionSpec& specOf(Option option) {
  return *std::ranges::find(kOptions, option, &OptionSpec::id);
}

std::vector<std::string> choicesOf(const OptionSpec& spec) {
  // The choices are listed only in the value's parser. So give it an invalid value, and take them from its
  // exception.
  try {
    Arguments trial;
    spec.store(trial, "?");
  } catch (NoSuchChoice& refusal) {
    return std::move(refusal.choices);
  } catch (const InputError&) {
    return {};
  }
  return {};
}

void setOption(Arguments& arguments, Option option, std::string_view value, std::string_view spelling) {
  const OptionSpec& spec = specOf(option);
  if (value.empty() && !spec.value.empty())
    throw InputError(fmt::format("{} needs a value: {}", spelling, spec.value));
  if (value.size() > kLongestValue) {
    throw InputError(fmt::format("{} takes at most {} bytes, not {}; give a shorter value", spelling,
                                 withCommas(kLongestValue), withCommas(value.size())));
  }
  try {
    spec.store(arguments, value);
  } catch (const NoSuchChoice& refusal) {
    throw InputError(fmt::format("{} takes one of {}, not '{}'; the nearest is {}", spelling,
                                 join(refusal.choices, ", "), value, nearest(value, refusal.choices)));
  } catch (const InputError& expected) {
    throw InputError(fmt::format("{} takes {}, not '{}'", spelling, expected.what(), value));
  }
}

}  // namespace saber::cli
