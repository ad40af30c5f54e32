// Systems that allow saber less than usual.
#include "host/parallel.h"
#include "tests/confinement/system.h"
#include "tests/teams/sources.h"

namespace saber::testing {
namespace {

using namespace ::testing;

class RestrictedSystems : public OnAnySystem {
protected:
  void SetUp() override { project_.write("a.c", digitSumByLoop("first") + digitSumByRecursion("second")); }

  void expectOneError(const std::string& prefix, const std::string& cause) const {
    const host::Finished run = project_.shell(prefix + "saber detect a.c");
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.errors, AllOf(HasSubstr("saber: error: saber-worker cannot start: "), HasSubstr(cause)));
    EXPECT_THAT(run.output + run.errors, Not(HasSubstr("crashes or hangs")));
  }

  // What `doctor` says, if saber finds these cgroups in /proc and their files in the folder `c groups`.
  std::string doctorIn(const std::string& groups, const std::string& root, const std::string& type) const {
    project_.write("cgroup", groups);
    project_.write("mountinfo", "30 20 0:26 " + root + ' ' + project_.path().string() +
                                    "/c\\040groups rw shared:4 - " + type + " none rw\n");
    return project_
        .shell(
            "unshare --map-root-user --mount sh -c 'mount --bind cgroup /proc/$$/cgroup && "
            "mount --bind mountinfo /proc/$$/mountinfo && exec saber doctor'")
        .output;
  }
};

TEST_F(RestrictedSystems, WorkersStartWhereSeccompLacksSpecAllow) {
  EXPECT_THAT(mustRun(without("spec-allow") + "saber detect a.c"), HasSubstr("Found 1 set of duplicates"));
}

TEST_F(RestrictedSystems, AWorkerWithoutSeccompIsOneError) {
  expectOneError(without("seccomp"), "cannot install a seccomp filter");
}

TEST_F(RestrictedSystems, AWorkerWithoutAddressSpaceIsOneError) {
#if __has_feature(address_sanitizer)
  GTEST_SKIP() << "AddressSanitizer itself needs terabytes of address space";
#endif
  expectOneError("ulimit -v 3500000; ", "`ulimit -v` allows 3417 MiB");
  EXPECT_THAT(mustRun("ulimit -v $((5 << 20)); saber detect a.c"), HasSubstr("Found 1 set of duplicates"));
}

TEST_F(RestrictedSystems, TheDefaultNumberOfJobsRespectsACpuQuota) {
  if (!hasNamespaces() || host::coreCount() == 1) GTEST_SKIP() << "it needs user namespaces and two cores";
  project_.write("c groups/ci/job/cpu.max", "max 100000\n");
  project_.write("c groups/ci/cpu.max", "150000 100000\n");
  EXPECT_THAT(doctorIn("0::/ci/job\n", "/", "cgroup2"), HasSubstr(" 2 jobs at a time"));
  project_.write("c groups/ci/cpu.max", "50000 100000\n");
  EXPECT_THAT(doctorIn("0::/ci/job\n", "/", "cgroup2"), HasSubstr(" 1 job at a time"));

  project_.write("c groups/cpu.cfs_quota_us", "100000\n");
  project_.write("c groups/cpu.cfs_period_us", "100000\n");
  EXPECT_THAT(doctorIn("3:cpuset:/\n2:cpu,cpuacct:/docker/1\n", "/docker/1", "cgroup"),
              HasSubstr(" 1 job at a time"));
}

TEST_F(RestrictedSystems, ReportWritesNothingToTheWorkspace) {
  mustRun("saber detect a.c --workspace 'my %20 space?'");
  const std::string user = asOrdinaryUser();
  for (const char* mode : {"u+w", "a-w"}) {
    mustRun("chmod -R " + std::string(mode) + " my*");
    const std::string before = stateOf("my*");
    EXPECT_THAT(mustRun(user + "saber report --workspace my*"), HasSubstr("Found 1 set of duplicates"));
    EXPECT_EQ(stateOf("my*"), before);
  }
  mustRun("chmod -R u+w my*");
}

TEST_F(RestrictedSystems, ReportSeesWhatIsStillInTheWriteAheadLog) {
  // While `record` has the workspace open, the result of `detect` stays in the log.
  EXPECT_THAT(
      project_
          .shell("saber index a.c && saber record -- sh -c 'unset LD_PRELOAD; saber detect >/dev/null; "
                 "test -s .saber/workspace.db-wal && saber report'")
          .errors,
      HasSubstr("Found 1 set of duplicates"));
}

}  // namespace
}  // namespace saber::testing
