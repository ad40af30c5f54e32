// What the terminal behind a descriptor can do. Anything else gets plain text of any width.
#pragma once

#include <string>

namespace saber::host {

// A terminal that understands escape sequences.
bool isCapableTerminal(int descriptor);

// Follows NO_COLOR, and then FORCE_COLOR and CLICOLOR_FORCE.
bool wantsColour(int descriptor);

// In columns; 0 if it is no terminal. COLUMNS overrides what the terminal says.
unsigned terminalWidth(int descriptor);

// The address that a place in a file links to, with `{path}` and `{line}` to fill in; empty for no links.
// SABER_HYPERLINK overrides it.
std::string hyperlinkFormat(int descriptor);

}  // namespace saber::host
