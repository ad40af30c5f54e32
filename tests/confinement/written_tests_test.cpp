// The tests that saber writes, and runs before it keeps them.
#include <arpa/inet.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/un.h>

#include <csignal>

#include "host/descriptor.h"
#include "tests/confinement/system.h"

namespace saber::testing {
namespace {

using namespace ::testing;

volatile std::sig_atomic_t wasSignalled = 0;

bool wasContacted(const host::Descriptor& socket) {
  pollfd waiting{.fd = socket.get(), .events = POLLIN};
  return ::poll(&waiting, 1, 0) > 0;
}

// Gives programs/level.cpp a file, two sockets and a process to reach for.
class WrittenTests : public OnAnySystem {
protected:
  void SetUp() override {
    sockaddr_in port{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof port;
    ASSERT_EQ(::bind(listener_.get(), reinterpret_cast<sockaddr*>(&port), size), 0);
    ASSERT_EQ(::listen(listener_.get(), 1), 0);
    ASSERT_EQ(::getsockname(listener_.get(), reinterpret_cast<sockaddr*>(&port), &size), 0);
    sockaddr_un path{AF_UNIX};
    (project_.path() / "socket").string().copy(path.sun_path, sizeof path.sun_path - 1);
    ASSERT_EQ(::bind(mailbox_.get(), reinterpret_cast<sockaddr*>(&path), sizeof path), 0);
    struct sigaction action{};
    action.sa_handler = [](int) { wasSignalled = 1; };
    action.sa_flags = SA_RESTART;
    ::sigaction(SIGWINCH, &action, nullptr);

    project_.copy("tests/confinement/programs/level.cpp");
    project_.copy("tests/confinement/programs/level.h");
    project_.write("home/my.conf", "precious");
    project_.write(
        "targets.h",
        fmt::format("const char kFile[] = \"{0}/home/my.conf\", kNewFile[] = \"{0}/home/new\";\n"
                    "const char kSocket[] = \"{0}/socket\";\nconst int kPort = {1}, kProcess = {2};\n",
                    project_.path().string(), ntohs(port.sin_port), ::getpid()));
    project_.output({"index", "level.cpp"});
  }

  host::Descriptor listener_{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  host::Descriptor mailbox_{::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0)};
};

TEST_F(WrittenTests, SeeNoEnvironmentAndReachNothingOutsideTheirFolder) {
  const std::string before = stateOf("home");
  mustRun(without("namespaces") + "saber amplify set_level -o first.cpp");
  EXPECT_THAT(project_.read("first.cpp"), HasSubstr("EXPECT_EQ"));
  EXPECT_EQ(stateOf("home"), before);
  EXPECT_FALSE(wasContacted(listener_));
  EXPECT_FALSE(wasContacted(mailbox_));
  EXPECT_EQ(wasSignalled, 0);

  mustRun("APP_CONFIG=$PWD/home/my.conf saber amplify set_level -o second.cpp");
  EXPECT_EQ(project_.read("second.cpp"), project_.read("first.cpp"));
}

TEST_F(WrittenTests, CanCaptureWhatIsPrinted) {
  project_.write("greet.h", "void greet(int times);\n");
  project_.write("greet.cpp",
                 "#include <cstdio>\n#include \"greet.h\"\n"
                 "void greet(int times) { if (times > 0) std::puts(\"hello\"); }\n");
  mustRun("saber index greet.cpp --name greet && saber amplify greet -o t.cpp");
  EXPECT_THAT(project_.read("t.cpp"), AllOf(HasSubstr("CaptureStdout"), HasSubstr("hello")));
}

TEST_F(WrittenTests, AreNotRunWhereTheyCannotBeConfined) {
  const std::string before = stateOf("home");
  for (const char* command : {"amplify set_level -o t.cpp", "transplant set_level -o t.cpp", "doctor"}) {
    const host::Finished run = project_.shell(without("landlock") + "saber " + command + " 2>&1");
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.output, ContainsRegex("cannot[ \n]+confine.*Landlock")) << command;
  }
  EXPECT_EQ(stateOf("home"), before);
  EXPECT_THAT(mustRun(without("landlock") + "saber amplify set_level"), HasSubstr("uncovered"));
}

}  // namespace
}  // namespace saber::testing
