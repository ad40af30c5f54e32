#include "cli/commands/slurm_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "cli/options.h"
#include "cli/output.h"
#include "core/error.h"
#include "core/lines.h"
#include "core/text.h"
#include "host/files.h"
#include "host/held_signals.h"
#include "host/installation.h"
#include "host/slurm.h"

namespace saber::cli {
namespace {

namespace fs = std::filesystem;
namespace slurm = host::slurm;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using slurm::TaskState;
using store::Stage;

// A task gets other values for these, or none.
constexpr Option kNotForTasks[] = {Option::Slurm, Option::Workspace,    Option::Jobs,
                                   Option::Cache, Option::PrivateCache, Option::TimeLimit};
// Long enough for Slurm's controller to be restarted.
constexpr auto kLongestOutage = 10min;
constexpr auto kTimeBetweenProgressLines = 5s;

std::string logName(const fs::path& folder, Stage stage, std::string_view task) {
  return folder / fmt::format("{}-{}.log", nameOf(stage), task);
}

std::string progressOf(const slurm::Array& array) {
  const std::size_t running = array.count(TaskState::Running);
  const std::size_t ended = array.tasks.size() - running - array.count(TaskState::Waiting);
  std::string text = fmt::format("{} of {} ended", ended, counted(array.tasks.size(), "task"));
  if (running > 0) return text + fmt::format(", {} running", running);
  const auto waiting = std::ranges::find(array.tasks, TaskState::Waiting, &slurm::Task::state);
  if (waiting == array.tasks.end()) return text;
  return text + (waiting->detail == "None" ? ", waiting" : fmt::format(", waiting ({})", waiting->detail));
}

// Follows the arrays of a chain, and tells the user about them.
class Watcher {
public:
  Watcher(slurm::Chain& chain, const fs::path& folder) : chain_(chain), folder_(folder) {}

  // A short run is polled often, and a long one seldom, to spare Slurm's controller.
  std::chrono::milliseconds pause() const {
    const auto share = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - started_) / 50;
    return std::clamp<std::chrono::milliseconds>(share, 250ms, 10s);
  }

  void poll() {
    const std::optional<std::string> error = chain_.poll();
    if (!error) answered_ = Clock::now();
    if (error && !std::exchange(hasWarnedOfOutage_, true))
      warn(fmt::format("squeue failed ({}); trying again", *error));
    if (error && Clock::now() - answered_ > kLongestOutage)
      throw InputError(fmt::format("squeue keeps failing ({}); run saber again when Slurm answers", *error));
  }

  // Returns whether the stage has nothing more to do.
  bool review(const slurm::Array& array, Stage stage) {
    // A task of this stage ends only when all the work is in the cache, so one is enough.
    if (stage == Stage::All && !array.hasEnded() && array.count(TaskState::Done) > 0) {
      note(fmt::format("saber: stage {}, Slurm job {}: all its work is done", nameOf(stage), array.id));
      return true;
    }
    // Slurm takes such a job, and leaves it waiting for ever.
    if (std::ranges::count(array.tasks, "PartitionConfig", &slurm::Task::detail) > 0)
      throw InputError("no node of the partition can run a task; lower -j, or set SBATCH_PARTITION");
    const std::string line =
        fmt::format("saber: stage {}, Slurm job {}: {}", nameOf(stage), array.id, progressOf(array));
    if (array.hasEnded() || (line != shown_ && Clock::now() - shownAt_ > kTimeBetweenProgressLines)) {
      note(line);
      shown_ = line;
      shownAt_ = Clock::now();
    }
    if (array.hasEnded()) reportFailures(array, stage);
    return array.hasEnded();
  }

private:
  std::string failureInLogOf(Stage stage, std::size_t task) const {
    const fs::path log = logName(folder_, stage, std::to_string(task));
    if (!fs::exists(log))
      return "it wrote no log; the current folder must be on a file system that the nodes share";
    const std::string text = host::readFile(log);
    const std::vector<std::string_view> lines = splitLines(text);
    constexpr std::string_view kLabel = "saber: error: ";
    if (const std::size_t error = text.rfind(kLabel); error != std::string::npos)
      return text.substr(error + kLabel.size(), text.find_last_not_of('\n') + 1 - error - kLabel.size());
    return lines.empty() ? "its log is empty" : std::string(lines.back());
  }

  void reportFailures(const slurm::Array& array, Stage stage) const {
    const std::size_t failures = array.tasks.size() - array.count(TaskState::Done);
    if (failures == 0) return;
    const auto first = std::ranges::find_if(
        array.tasks, [](const slurm::Task& task) { return task.state != TaskState::Done; });
    const std::size_t number = first - array.tasks.begin() + 1;
    if (array.count(TaskState::Failed) == array.tasks.size())
      throw InputError(
          fmt::format("every task of the stage {} failed: {}", nameOf(stage), failureInLogOf(stage, number)));
    warn(fmt::format("{} of the stage {} did not finish, so a later step does that work. Task {} is {}{}",
                     counted(failures, "task"), nameOf(stage), number, first->detail,
                     first->state == TaskState::Failed ? ": " + failureInLogOf(stage, number) : ""));
  }

  slurm::Chain& chain_;
  const fs::path& folder_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point answered_ = started_;
  bool hasWarnedOfOutage_ = false;
  std::string shown_;
  Clock::time_point shownAt_;
};

}  // namespace

SlurmRun::SlurmRun(const Arguments& arguments) : arguments_(arguments), sharing_(arguments.sharing) {
  std::string name = ".saber-slurm-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw InputError(
        fmt::format("--slurm cannot make a folder in {}: {}; run saber in a folder that you can write and "
                    "the nodes can see",
                    fs::current_path().string(), std::strerror(errno)));
  }
  folder_ = name;
  host::writeFile(folder_ / ".gitignore", "*\n");
  if (sharing_.cache.empty()) sharing_.cache = folder_ / "cache";
  if (sharing_.privateCache.empty()) sharing_.privateCache = folder_ / "private-cache";
}

SlurmRun::~SlurmRun() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string SlurmRun::scriptFor(Stage stage) const {
  std::vector<std::string> words{host::installedProgram("saber"), std::string(arguments_.command),
                                 "--cache=" + sharing_.cache.string(),
                                 "--private-cache=" + sharing_.privateCache.string()};
  for (const auto& [option, value] : arguments_.commandLine) {
    const OptionSpec& spec = specOf(option);
    if (std::ranges::count(kNotForTasks, option) == 0)
      words.push_back(spec.value.empty() ? spec.longForm() : spec.longForm() + '=' + value);
  }
  words.insert(words.end(), arguments_.operands.begin(), arguments_.operands.end());
  std::string command;
  for (const std::string& word : words) command += shellQuoted(word) + ' ';
  command += fmt::format(
      R"(--workspace "$scratch/workspace" --jobs "${{SLURM_CPUS_ON_NODE:-1}}" --shard "{}:$SLURM_ARRAY_TASK_ID/{}")",
      nameOf(stage), arguments_.slurmTasks);
  if (!arguments_.afterDashes.empty()) command += " --";
  for (const std::string& flag : arguments_.afterDashes) command += ' ' + shellQuoted(flag);

  // SBATCH_* variables override the #SBATCH lines, but not the options of sbatch.
  return fmt::format(
      R"(#!/bin/sh
#SBATCH --job-name=saber-{stage}
set -e
cd {directory}
scratch=$(mktemp -d "${{TMPDIR:-/tmp}}/saber-XXXXXX")
trap 'rm -rf "$scratch"' EXIT
trap 'exit 143' TERM
cp -R {workspace} "$scratch/workspace"
TMPDIR=$scratch {command}
)",
      fmt::arg("stage", nameOf(stage)), fmt::arg("directory", shellQuoted(fs::current_path().native())),
      fmt::arg("workspace", shellQuoted((folder_ / "workspace").native())), fmt::arg("command", command));
}

bool SlurmRun::perform(const store::Workspace& workspace, std::span<const Stage> stages) const {
  const host::HeldSignals signals;
  workspace.copyTo(folder_ / "workspace");
  const bool hasCores = std::ranges::count(arguments_.commandLine, Option::Jobs, &GivenOption::option) > 0;
  slurm::Chain chain;
  for (const Stage stage : stages) {
    chain.submit({scriptFor(stage), arguments_.slurmTasks,
                  hasCores ? std::optional(arguments_.jobs) : std::nullopt, logName(folder_, stage, "%a")});
  }
  Watcher watcher(chain, folder_);
  for (std::size_t current = 0; current < stages.size();) {
    if (!signals.sleep(watcher.pause())) {
      note(fmt::format("saber: cancelling the Slurm jobs; {}",
                       arguments_.sharing.cache.empty() ? "with --cache DIR their work would be kept"
                                                        : "the cache keeps what they have done"));
      return false;
    }
    if (arguments_.budget.deadline && Clock::now() >= *arguments_.budget.deadline) break;
    watcher.poll();
    while (current < stages.size() && watcher.review(chain.arrays()[current], stages[current])) ++current;
  }
  std::error_code ignored;
  fs::remove_all(folder_ / "workspace", ignored);
  return true;
}

}  // namespace saber::cli
