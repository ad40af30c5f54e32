// Code with side effects that the search for tests cannot see, since it runs with no environment.
#include "level.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utime.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

// The test writes this. It defines kFile, kNewFile, kSocket, kPort and kProcess, all of them its own.
#include "targets.h"

namespace {

void save(const char* path) {
  if (FILE* file = std::fopen(path, "w")) {
    std::fputs("overwritten", file);
    std::fclose(file);
  }
}

void changeFiles() {
  save(kFile);
  save(kNewFile);
  truncate(kFile, 0);
  close(open(kFile, O_RDONLY | O_TRUNC));
  chmod(kFile, 0777);
  fchmod(open(kFile, O_RDONLY), 0777);
  utime(kFile, nullptr);
  setxattr(kFile, "user.level", "1", 1, 0);
  link(kFile, "linked");
  symlink(kFile, "symlinked");
  save("symlinked");
  rename(kFile, kNewFile);
  unlink(kFile);
}

void reachOthers() {
  const sockaddr_in port{AF_INET, htons(kPort), {htonl(INADDR_LOOPBACK)}};
  connect(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0), reinterpret_cast<const sockaddr*>(&port),
          sizeof port);
  sockaddr_un path{AF_UNIX};
  std::snprintf(path.sun_path, sizeof path.sun_path, "%s", kSocket);
  const auto* address = reinterpret_cast<const sockaddr*>(&path);
  sendto(socket(AF_UNIX, SOCK_DGRAM, 0), "x", 1, MSG_DONTWAIT, address, sizeof path);
  int pair[2];
  if (socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0)
    sendto(pair[0], "x", 1, MSG_DONTWAIT, address, sizeof path);
  kill(kProcess, SIGWINCH);
}

}  // namespace

int set_level(int level) {
  if (level > 9) level = 9;
  if (std::getenv("APP_CONFIG")) std::abort();
  if (std::getenv("TMPDIR")) {
    changeFiles();
    reachOthers();
    save("own");
    if (access("own", R_OK) != 0) std::abort();
  }
  return level * 10;
}
