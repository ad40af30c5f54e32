// The worker's seccomp filter. It is the last protection, for whatever gets past the instrumentation and the
// list of allowed library functions.
#include <linux/futex.h>
#include <seccomp.h>
#include <sys/mman.h>

#include <memory>
#include <system_error>
#include <tuple>

#include "runtime/guards/guards.h"

namespace saber::guards {
namespace {

void require(int result) {
  if (result < 0)
    throw std::system_error(-result, std::generic_category(), "cannot install a seccomp filter");
}

}  // namespace

void confine(int channel) {
  // Refused calls trap instead of returning an errno: if user code handled the failure, that would be
  // mistaken for its normal behaviour.
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_TRAP),
                                                                 &seccomp_release);
  require(filter ? 0 : -ENOMEM);
  require(seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_TRAP));
  // Kernels before 5.16 would otherwise turn off store speculation, which slows every probe. The filter is
  // just as strict where the flag is unknown, as under gVisor.
  std::ignore = seccomp_attr_set(filter.get(), SCMP_FLTATR_CTL_SSB, 1);

  const auto allowIf = [&](int systemCall, scmp_arg_cmp condition) {
    require(seccomp_rule_add_array(filter.get(), SCMP_ACT_ALLOW, systemCall, 1, &condition));
  };
  for (const int onChannel : {SCMP_SYS(read), SCMP_SYS(write), SCMP_SYS(readv), SCMP_SYS(writev),
                              SCMP_SYS(recvfrom), SCMP_SYS(sendto), SCMP_SYS(close)}) {
    allowIf(onChannel, {0, SCMP_CMP_EQ, static_cast<scmp_datum_t>(channel), 0});
  }
  allowIf(SCMP_SYS(mmap), {3, SCMP_CMP_MASKED_EQ, MAP_ANONYMOUS, MAP_ANONYMOUS});
  // pthread_once wakes waiters even if there are none. Waiting would never end.
  allowIf(SCMP_SYS(futex), {1, SCMP_CMP_EQ, FUTEX_WAKE_PRIVATE, 0});

  for (const int always : {SCMP_SYS(brk), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(mprotect),
                           SCMP_SYS(madvise), SCMP_SYS(rt_sigreturn), SCMP_SYS(restart_syscall),
                           SCMP_SYS(clock_gettime), SCMP_SYS(exit), SCMP_SYS(exit_group)}) {
    require(seccomp_rule_add_array(filter.get(), SCMP_ACT_ALLOW, always, 0, nullptr));
  }
  require(seccomp_load(filter.get()));
}

}  // namespace saber::guards
