#include "host/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <string_view>

namespace saber::host {
namespace {

// The width to assume for a terminal that does not report its size.
constexpr unsigned kUsualWidth = 80;

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool isOn(const char* name) {
  return !variable(name).empty() && variable(name) != "0";
}

// Only known terminals get links, because some others print the escape sequence. Terminals inside editors get
// none: they open a plain `file:line` at its line, which a link cannot do.
bool showsHyperlinks() {
  const auto isAmong = [](std::string_view value, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, value) > 0;
  };
  if (variable("TERM_PROGRAM") == "vscode" || isOn("TERMINAL_EMULATOR") || isOn("INSIDE_EMACS")) return false;
  return isOn("VTE_VERSION") || isOn("KONSOLE_VERSION") || isOn("WT_SESSION") ||
         isAmong(variable("TERM_PROGRAM"), {"iTerm.app", "WezTerm", "ghostty"}) ||
         isAmong(variable("TERM"), {"xterm-kitty", "xterm-ghostty", "foot", "alacritty", "wezterm"});
}

}  // namespace

bool isCapableTerminal(int descriptor) {
  return ::isatty(descriptor) == 1 && variable("TERM") != "dumb";
}

bool wantsColour(int descriptor) {
  if (!variable("NO_COLOR").empty()) return false;
  return isOn("FORCE_COLOR") || isOn("CLICOLOR_FORCE") || isCapableTerminal(descriptor);
}

unsigned terminalWidth(int descriptor) {
  if (::isatty(descriptor) != 1) return 0;
  if (const int stated = std::atoi(std::string(variable("COLUMNS")).c_str()); stated > 0) return stated;
  winsize size{};
  return ::ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kUsualWidth;
}

std::string hyperlinkFormat(int descriptor) {
  if (!isCapableTerminal(descriptor)) return "";
  if (const std::string_view chosen = variable("SABER_HYPERLINK"); !chosen.empty())
    return chosen == "none" ? "" : std::string(chosen);
  if (!showsHyperlinks()) return "";
  // The host name keeps a terminal that is connected over ssh from opening a local file with the same path.
  std::array<char, HOST_NAME_MAX + 1> host{};
  if (::gethostname(host.data(), host.size() - 1) != 0) host[0] = 0;
  return "file://" + std::string(host.data()) + "{path}#{line}";
}

}  // namespace saber::host
