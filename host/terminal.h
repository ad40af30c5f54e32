// Detects what the terminal behind a file descriptor supports: colour, hyperlinks and its width. Output that
// does not go to a terminal gets plain text with no limit on the width.
#pragma once

#include <string>

namespace saber::host {

// Whether it is a terminal that understands escape sequences.
bool isCapableTerminal(int descriptor);

// NO_COLOR turns colour off. Otherwise FORCE_COLOR or CLICOLOR_FORCE turns it on even without a terminal.
bool wantsColour(int descriptor);

// Returns the width in columns, or 0 if it is not a terminal. COLUMNS overrides what the terminal reports.
unsigned terminalWidth(int descriptor);

// Returns the URL pattern for links to source locations, with `{path}` and `{line}` to fill in, or an empty
// string for no links. SABER_HYPERLINK overrides it.
std::string hyperlinkFormat(int descriptor);

}  // namespace saber::host
