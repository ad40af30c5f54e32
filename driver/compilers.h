// A pool of helper processes (`saber-ir serve`) that compile LLVM bitcode to object code for the JIT. They
// are separate processes so that a module that crashes the compiler costs only that module.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "evidence/messages.h"
#include "host/helper_process.h"
#include "instrument/ir/service.h"

namespace saber::driver {

class Compilers {
public:
  // Safe to call from several threads, each of which gets its own process. Throws InputError if the process
  // is killed repeatedly: that says nothing about the module, and so must not be cached as a failure.
  evidence::ObjectFile compile(const ir::CompileRequest& request);
  // Ends the idle processes, to free their memory.
  void stopIdle();

private:
  std::unique_ptr<host::HelperProcess> takeProcess();

  std::mutex mutex_;
  std::vector<std::unique_ptr<host::HelperProcess>> idle_;
};

}  // namespace saber::driver
