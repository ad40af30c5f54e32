// What the commands need for --cache, --shard and --slurm.
#pragma once

#include <span>

#include "cli/command.h"
#include "core/function_ref.h"
#include "store/workspace.h"

namespace saber::cli {

// Opens the workspace with its portable caches. Throws InputError if one of them cannot be written.
store::Workspace openWorkspace(const Arguments& arguments, store::Opening opening);

// Runs the work of `detect` or `diff` as the options say. With --slurm, the stages first run on the cluster,
// and `work` then finds their results in the caches. With --shard, `work` must write no result.
ExitStatus runInStages(const Arguments& arguments, store::Opening opening,
                       std::span<const store::Stage> stages, FunctionRef<ExitStatus(store::Workspace&)> work);

// The status of a shard that has stopped.
ExitStatus shardStatus();

}  // namespace saber::cli
