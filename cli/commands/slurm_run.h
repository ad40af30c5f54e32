// Runs the stages of a command as Slurm job arrays. Each task is the user's own command line with --shard. A
// workspace cannot be used from several machines, so a task works on a copy in its node's temporary folder.
//
// The tasks get that copy from a folder `.saber-slurm-*` in the current one, which only its owner can read.
// It also holds their logs, and the caches that the user did not name. It is deleted with this object.
#pragma once

#include <span>

#include "cli/arguments.h"
#include "store/workspace.h"

namespace saber::cli {

class SlurmRun {
public:
  // Throws InputError if the current folder cannot be written.
  explicit SlurmRun(const Arguments& arguments);
  ~SlurmRun();
  SlurmRun(const SlurmRun&) = delete;
  SlurmRun& operator=(const SlurmRun&) = delete;

  // The caches that the tasks fill.
  const store::Sharing& sharing() const { return sharing_; }

  // Waits until the jobs have ended, or the time limit is reached. Returns false if the user interrupts it.
  // Throws InputError if Slurm refuses a job, or all tasks of a stage fail. No job is left running.
  bool perform(const store::Workspace& workspace, std::span<const store::Stage> stages) const;

private:
  std::string scriptFor(store::Stage stage) const;

  const Arguments& arguments_;
  std::filesystem::path folder_;  // relative
  store::Sharing sharing_;
};

}  // namespace saber::cli
