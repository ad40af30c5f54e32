#include "cli/commands/sharing.h"

#include <fmt/core.h>

#include "cli/commands/slurm_run.h"
#include "cli/output.h"
#include "core/error.h"
#include "host/slurm.h"
#include "store/folder_cache.h"

namespace saber::cli {
namespace {

namespace fs = std::filesystem;

void prepareCaches(const store::Sharing& sharing) {
  if (!sharing.cache.empty()) {
    store::prepareCacheFolder(sharing.cache, "--cache", host::Access::Usual);
    if ((fs::status(sharing.cache).permissions() & fs::perms::others_write) != fs::perms::none) {
      warn(
          fmt::format("every user can write to the cache {}, and saber runs the code and believes the "
                      "results that are in it; remove that permission with `chmod o-w`",
                      sharing.cache.string()));
    }
  }
  if (sharing.privateCache.empty()) return;
  store::prepareCacheFolder(sharing.privateCache, "--private-cache", host::Access::OwnerOnly);
  constexpr fs::perms kOthers = fs::perms::group_all | fs::perms::others_all;
  if ((fs::status(sharing.privateCache).permissions() & kOthers) != fs::perms::none) {
    throw InputError(
        fmt::format("other users can open the private cache {}; use `chmod 700`, or a new folder",
                    sharing.privateCache.string()));
  }
}

void checkStageOptions(const Arguments& arguments) {
  if (!arguments.sharing.shard) return;
  if (arguments.slurmTasks > 0)
    throw InputError("give --shard or --slurm, not both; --slurm runs the shards itself");
  if (arguments.sharing.cache.empty())
    throw InputError("--shard needs --cache DIR, the folder in which it leaves its results");
}

}  // namespace

store::Workspace openWorkspace(const Arguments& arguments, store::Opening opening) {
  prepareCaches(arguments.sharing);
  return {arguments.workspace, opening, arguments.sharing};
}

ExitStatus runInStages(const Arguments& arguments, store::Opening opening,
                       std::span<const store::Stage> stages,
                       FunctionRef<ExitStatus(store::Workspace&)> work) {
  checkStageOptions(arguments);
  if (arguments.slurmTasks == 0) {
    store::Workspace workspace = openWorkspace(arguments, opening);
    try {
      return work(workspace);
    } catch (const store::ShareDone&) {
      return shardStatus();
    }
  }
  host::slurm::checkInstallation();
  const SlurmRun run(arguments);
  prepareCaches(run.sharing());
  store::Workspace workspace(arguments.workspace, opening, run.sharing());
  return run.perform(workspace, stages) ? work(workspace) : ExitStatus::Interrupted;
}

ExitStatus shardStatus() {
  return host::wasInterrupted() ? ExitStatus::Interrupted : ExitStatus::Success;
}

}  // namespace saber::cli
