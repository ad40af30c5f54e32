// The processes that compile modules for the JIT. One that a module crashes costs only that module.
#pragma once

#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "host/companion.h"
#include "instrument/ir/service.h"
#include "profiler/protocol/messages.h"

namespace saber::profiler {

class Compilers {
public:
  // Safe to call from several threads, each of which gets a process. Throws InputError if they keep being
  // killed, which says nothing of the code and so must not be cached.
  ObjectFile compile(std::string_view bitcode, ir::Tier tier);
  // Ends those that are idle, for their memory.
  void dismiss();

private:
  std::unique_ptr<host::Companion> hire();

  std::mutex mutex_;
  std::vector<std::unique_ptr<host::Companion>> idle_;
};

}  // namespace saber::profiler
