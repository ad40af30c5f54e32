#include "host/slurm.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <thread>

#include "core/error.h"
#include "core/lines.h"
#include "core/text.h"
#include "host/process.h"

namespace saber::host::slurm {
namespace {

TaskState stateNamed(std::string_view name) {
  constexpr std::string_view kLost[] = {"BOOT_FAIL",     "CANCELLED", "DEADLINE", "NODE_FAIL",
                                        "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
  if (name == "PENDING") return TaskState::Waiting;
  if (name == "COMPLETED") return TaskState::Done;
  if (name == "FAILED") return TaskState::Failed;
  return std::ranges::count(kLost, name) > 0 ? TaskState::Lost : TaskState::Running;
}

std::string errorOf(const Finished& finished) {
  const std::vector<std::string_view> lines = splitLines(finished.errors);
  if (lines.empty()) return fmt::format("it ended with status {}", finished.status);
  return join(std::vector<std::string>(lines.begin(), lines.end()), "; ");
}

}  // namespace

void checkInstallation() {
  for (const char* program : {"sbatch", "squeue", "scancel"}) {
    if (run({.arguments = {program, "--usage"}, .environment = {{"SLURM_CONF", "/dev/null"}}}).status !=
        kCannotRun)
      continue;
    throw InputError(
        fmt::format("--slurm needs {}, which is not on PATH; run saber on a login node of the cluster, or "
                    "leave --slurm out",
                    program));
  }
}

std::size_t Array::count(TaskState state) const {
  return std::ranges::count(tasks, state, &Task::state);
}

std::vector<std::string> Chain::command(const std::string& program) const {
  if (cluster_.empty()) return {program};
  return {program, "--clusters=" + cluster_};
}

void Chain::submit(const ArrayRequest& request) {
  std::vector<std::string> words = command("sbatch");
  words.insert(words.end(),
               {"--parsable", fmt::format("--array=1-{}", request.tasks), "--output=" + request.log});
  if (request.cores) words.push_back(fmt::format("--cpus-per-task={}", *request.cores));
  if (!arrays_.empty()) words.push_back("--dependency=afterany:" + arrays_.back().id);
  const Finished finished = run({.arguments = words, .input = request.script});
  // The last line is "ID" or "ID;CLUSTER". A site's wrapper may print others before it.
  const std::vector<std::string_view> lines = splitLines(finished.output);
  const std::string_view answer = lines.empty() ? "" : lines.back();
  const std::string_view id = answer.substr(0, answer.find(';'));
  if (!finished.succeeded() || id.empty() || id.find_first_not_of("0123456789") != std::string_view::npos) {
    throw InputError(fmt::format(
        "Slurm did not take the job ({}); check the SBATCH_* variables, the number of tasks and -j",
        errorOf(finished)));
  }
  if (id != answer) cluster_ = answer.substr(id.size() + 1);
  arrays_.push_back({std::string(id), std::vector<Task>(request.tasks)});
}

std::optional<std::string> Chain::poll() {
  // The command does not name the jobs, because squeue fails for one that Slurm has already forgotten. The
  // SQUEUE_* variables are unset so that the user's own filters cannot hide a task.
  std::vector<std::string> words = command("squeue");
  words.insert(words.begin(), {"env", "-u", "SQUEUE_ACCOUNT", "-u", "SQUEUE_LICENSES", "-u", "SQUEUE_NAMES",
                               "-u", "SQUEUE_PARTITION", "-u", "SQUEUE_QOS"});
  words.insert(words.end(),
               {"--me", "--all", "--array", "--states=all", "--noheader", "--format=%F %K %T %r"});
  const Finished finished = run({.arguments = words});
  if (!finished.succeeded()) return errorOf(finished);

  // A task that squeue no longer lists counts as done.
  for (Array& array : arrays_) {
    for (Task& task : array.tasks) {
      if (task.state == TaskState::Waiting || task.state == TaskState::Running) task = {TaskState::Done};
    }
  }
  for (const std::string_view line : splitLines(finished.output)) {
    std::istringstream fields{std::string(line)};
    std::string id;
    std::size_t number = 0;
    std::string state;
    std::string reason;
    std::getline(fields >> id >> number >> state >> std::ws, reason);
    const auto array = std::ranges::find(arrays_, id, &Array::id);
    if (array == arrays_.end() || number == 0 || number > array->tasks.size()) continue;
    array->tasks[number - 1] = {stateNamed(state), stateNamed(state) == TaskState::Waiting ? reason : state};
  }
  return std::nullopt;
}

Chain::~Chain() {
  // The last one goes first, or cancelling another would let it start.
  for (auto array = arrays_.rbegin(); array != arrays_.rend(); ++array) {
    if (array->hasEnded()) continue;
    std::vector<std::string> words = command("scancel");
    words.push_back(array->id);
    run({.arguments = words});
  }
  // A task may write files until it has stopped.
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 10s;
  while (!std::ranges::all_of(arrays_, &Array::hasEnded) && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(250ms);
    if (poll()) return;
  }
}

}  // namespace saber::host::slurm
