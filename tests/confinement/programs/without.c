// Usage: without FEATURE COMMAND...
// Runs a command as on a system that lacks a feature: landlock, namespaces, seccomp or spec-allow.
#include <errno.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

int main(int count, char** words) {
  if (count < 3) return 2;
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  if (strcmp(words[1], "landlock") == 0) {
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
  } else if (strcmp(words[1], "namespaces") == 0) {
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(unshare), 0);
  } else if (strcmp(words[1], "seccomp") == 0) {
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(seccomp), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1,
                     SCMP_A0(SCMP_CMP_EQ, PR_SET_SECCOMP));
  } else {
    const scmp_datum_t flag = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(seccomp), 1,
                     SCMP_A1(SCMP_CMP_MASKED_EQ, flag, flag));
  }
  if (seccomp_load(filter) == 0) execvp(words[2], words + 2);
  return 127;
}
