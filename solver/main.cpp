// saber-solver: proves functions equivalent, and solves for inputs (see protocol.h). It is a process of its
// own, so that saber can kill it if Z3 overruns its limit.
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/thread.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "core/wire.h"
#include "host/files.h"
#include "solver/queries/branches.h"
#include "solver/queries/equivalence.h"

namespace saber::solver {
namespace {

// Terms, memories and call graphs are walked recursively, and can be very deep.
constexpr unsigned kStackSize = 512U << 20U;

[[noreturn]] void fail(const char* reason) {
  std::fprintf(stderr, "%s\n", reason);
  _exit(1);
}

[[noreturn]] void answerFile(const char* requestFile, const char* answerFile) {
  try {
    const auto request = wire::decode<Request>(host::readFile(requestFile));
    host::writeFile(answerFile,
                    std::visit([](const auto& held) { return wire::encode(answer(held)); }, request));
  } catch (const std::exception& error) {
    fail(error.what());
  }
  _exit(0);
}

}  // namespace
}  // namespace saber::solver

int main(int count, char** words) {
  using namespace saber::solver;
  if (count != 3) fail("usage: saber-solver REQUEST_FILE ANSWER_FILE");
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);  // or it would outlive a saber that was killed
  // A second thread's heap would grow by one page at a time, with a system call for each.
  ::mallopt(M_ARENA_MAX, 1);
  ::mallopt(M_TOP_PAD, 4 << 20);
  // Otherwise the reader verifies each whole module, of which little is needed.
  const std::array options{"saber-solver", "-disable-auto-upgrade-debug-info"};
  llvm::cl::ParseCommandLineOptions(options.size(), options.data());
  llvm::thread(std::optional(kStackSize), [&] { answerFile(words[1], words[2]); }).join();
}
