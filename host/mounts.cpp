#include "host/mounts.h"

#include <fstream>
#include <sstream>

namespace saber::host {
namespace {

// The kernel writes a space, a tab, a newline or a backslash as a backslash and three octal digits.
std::string unescaped(std::string text) {
  for (std::size_t at = 0; (at = text.find('\\', at)) != std::string::npos; ++at)
    text.replace(at, 4, 1, static_cast<char>(std::stoi(text.substr(at + 1, 3), nullptr, 8)));
  return text;
}

}  // namespace

std::vector<Mount> mounts() {
  std::vector<Mount> all;
  std::ifstream table("/proc/self/mountinfo");
  // Each line is: ID PARENT DEVICE ROOT POINT OPTIONS... - TYPE ...
  for (std::string line; std::getline(table, line);) {
    std::istringstream fields(line);
    std::string skipped;
    std::string root;
    std::string point;
    std::string type;
    fields >> skipped >> skipped >> skipped >> root >> point;
    while (fields >> skipped && skipped != "-") continue;
    if (fields >> type) all.push_back({unescaped(point), unescaped(root), type});
  }
  return all;
}

}  // namespace saber::host
