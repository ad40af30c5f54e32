// Submits, watches and cancels Slurm job arrays, through the commands sbatch, squeue and scancel.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace saber::host::slurm {

// Throws InputError if one of the commands is missing.
void checkInstallation();

struct ArrayRequest {
  std::string script;
  unsigned tasks = 1;             // they are numbered from 1
  std::optional<unsigned> cores;  // for each task
  std::string log;                // a file name pattern of sbatch, in which %a is the task's number
};

enum class TaskState : std::uint8_t {
  Waiting,
  Running,
  Done,
  Failed,  // its script ended with an error
  Lost,    // it was cancelled, passed a limit, or lost its node
};

struct Task {
  TaskState state = TaskState::Waiting;
  std::string detail;  // in Slurm's words: why it is waiting, or else its state
};

struct Array {
  std::string id;
  std::vector<Task> tasks;

  std::size_t count(TaskState state) const;
  bool hasEnded() const { return count(TaskState::Waiting) + count(TaskState::Running) == 0; }
};

// Job arrays that run one after the other. Each starts when all tasks of the last have ended, in whatever
// way. The destructor cancels those that have not ended, and gives their tasks a few seconds to stop.
class Chain {
public:
  Chain() = default;
  ~Chain();
  Chain(const Chain&) = delete;
  Chain& operator=(const Chain&) = delete;

  // Throws InputError if sbatch refuses it.
  void submit(const ArrayRequest& request);
  // Updates the states of the tasks. If squeue fails, it leaves them and returns the error.
  std::optional<std::string> poll();

  const std::vector<Array>& arrays() const { return arrays_; }

private:
  std::vector<std::string> command(const std::string& program) const;

  std::vector<Array> arrays_;
  std::string cluster_;  // set only if the user chose one
};

}  // namespace saber::host::slurm
