// The filter is an allow list, so that system calls that future kernels add are refused.
#include "host/sandbox/system_calls.h"

#include <fcntl.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <memory>
#include <sstream>
#include <string>
#include <system_error>

namespace saber::sandbox {
namespace {

constexpr const char* kMemory =
    "brk mmap munmap mremap mprotect madvise msync mincore mlock mlock2 munlock membarrier memfd_create "
    "get_mempolicy pkey_alloc pkey_free pkey_mprotect";
// LeakSanitizer needs ptrace. Landlock limits it to the processes inside the sandbox.
constexpr const char* kOwnProcesses =
    "clone fork vfork execve execveat exit exit_group wait4 waitid setsid setpgid arch_prctl prctl ptrace "
    "personality set_tid_address set_robust_list rseq futex futex_waitv sched_yield setrlimit umask chdir "
    "fchdir seccomp landlock_create_ruleset landlock_add_rule landlock_restrict_self";
constexpr const char* kQueries =
    "getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups getpgid getpgrp "
    "getsid getpriority getrlimit getrusage getcpu getcwd getrandom capget uname sysinfo times "
    "sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max";
constexpr const char* kTimeAndOwnSignals =
    "time gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep alarm pause getitimer setitimer "
    "timer_create timer_settime timer_gettime timer_getoverrun timer_delete timerfd_create timerfd_settime "
    "timerfd_gettime rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait "
    "sigaltstack signalfd signalfd4 restart_syscall";
constexpr const char* kOpenDescriptors =
    "read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close close_range dup "
    "dup2 dup3 pipe pipe2 sendfile splice tee copy_file_range ftruncate fallocate fsync fdatasync "
    "sync_file_range fadvise64 readahead flock poll ppoll select pselect6 epoll_create epoll_create1 "
    "epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd eventfd2 sendto sendmsg sendmmsg recvfrom "
    "recvmsg recvmmsg shutdown getsockopt setsockopt getsockname getpeername";
constexpr const char* kReadingFiles =
    "stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat "
    "getdents getdents64 getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr inotify_init "
    "inotify_init1 inotify_add_watch inotify_rm_watch";
constexpr const char* kGovernedByLandlock =
    "creat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat mknod "
    "mknodat";
constexpr const char* kCommunication =
    "socket socketpair bind listen accept accept4 connect kill tkill tgkill rt_sigqueueinfo "
    "rt_tgsigqueueinfo pidfd_open pidfd_send_signal shmget shmat shmdt shmctl semget semop semtimedop "
    "semctl";

scmp_arg_cmp equals(unsigned argument, scmp_datum_t value) {
  return {argument, SCMP_CMP_EQ, value, 0};
}

scmp_arg_cmp maskedEquals(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

class Filter {
public:
  Filter() { check(rules_ ? 0 : -ENOMEM); }

  // `names` are separated by spaces. One that this libseccomp does not know stays refused.
  void allow(const char* names) {
    std::istringstream words(names);
    for (std::string name; words >> name;) {
      if (const int call = seccomp_syscall_resolve_name(name.c_str()); call >= 0)
        check(seccomp_rule_add_array(rules_.get(), SCMP_ACT_ALLOW, call, 0, nullptr));
    }
  }

  void allowIf(int call, scmp_arg_cmp condition) {
    check(seccomp_rule_add_array(rules_.get(), SCMP_ACT_ALLOW, call, 1, &condition));
  }

  void load() { check(seccomp_load(rules_.get())); }

private:
  static void check(int result) {
    if (result < 0)
      throw std::system_error(-result, std::generic_category(), "cannot install a seccomp filter");
  }

  // Refused calls fail with ENOSYS, on which libraries fall back on older calls, such as `clone` for
  // `clone3`.
  std::unique_ptr<void, decltype(&seccomp_release)> rules_{seccomp_init(SCMP_ACT_ERRNO(ENOSYS)),
                                                           &seccomp_release};
};

// O_TRUNC needs a write mode here: Linux truncates even a file that is opened read-only, and Landlock would
// allow that.
void allowOpening(Filter& filter, int call, unsigned flagsArgument) {
  filter.allowIf(call, maskedEquals(flagsArgument, O_TRUNC, 0));
  for (const int mode : {O_WRONLY, O_RDWR})
    filter.allowIf(call, maskedEquals(flagsArgument, O_ACCMODE, mode));
}

// Other requests can change a file's flags, control a device, or have signals sent to any process.
void allowDescriptorControl(Filter& filter) {
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX})
    filter.allowIf(SCMP_SYS(ioctl), equals(1, request));
  for (const int request :
       {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW, F_OFD_GETLK,
        F_OFD_SETLK, F_OFD_SETLKW, F_GETPIPE_SZ, F_SETPIPE_SZ, F_GET_SEALS, F_ADD_SEALS})
    filter.allowIf(SCMP_SYS(fcntl), equals(1, request));
}

void allowCommunicationWithItself(Filter& filter) {
  for (const int call : {SCMP_SYS(kill), SCMP_SYS(tgkill), SCMP_SYS(rt_sigqueueinfo)})
    filter.allowIf(call, equals(0, ::getpid()));
  // Allow only stream sockets: one end of a pair of datagram sockets could send to any address.
  constexpr scmp_datum_t kTypeWithoutFlags = 0xf;
  filter.allowIf(SCMP_SYS(socketpair), maskedEquals(1, kTypeWithoutFlags, SOCK_STREAM));
}

}  // namespace

void filterSystemCalls(Communication communication) {
  Filter filter;
  for (const char* names : {kMemory, kOwnProcesses, kQueries, kTimeAndOwnSignals, kOpenDescriptors,
                            kReadingFiles, kGovernedByLandlock})
    filter.allow(names);
  allowOpening(filter, SCMP_SYS(open), 1);
  allowOpening(filter, SCMP_SYS(openat), 2);
  allowDescriptorControl(filter);
  // The process id 0 means the caller itself.
  for (const int call : {SCMP_SYS(prlimit64), SCMP_SYS(sched_setaffinity)})
    filter.allowIf(call, equals(0, 0));
  if (communication == Communication::Allowed) {
    filter.allow(kCommunication);
  } else {
    allowCommunicationWithItself(filter);
  }
  filter.load();
}

}  // namespace saber::sandbox
