// Has workers look for tests: first for ways into the code, for all functions together, and then for each.
#pragma once

#include "profiler/driver/profiler.h"
#include "profiler/protocol/messages.h"

namespace saber::reuse {

struct Quest {
  profiler::Goal goal;
  const profiler::Surface* surface;  // of its code base
};

// An answer for each quest.
std::vector<std::variant<profiler::Scenarios, profiler::Failed>> searchForTests(
    const Program& program, store::Workspace& workspace, std::span<const Quest> quests,
    const profiler::Options& options);

}  // namespace saber::reuse
