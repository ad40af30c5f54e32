// Sources, paths and values hold any bytes. These make them fit to be shown.
#pragma once

#include <string>
#include <string_view>

namespace saber::report {

// Each byte that is not part of a UTF-8 character becomes `\xNN`.
std::string validUtf8(std::string_view bytes);

// Valid UTF-8 on one line that cannot steer a terminal: control characters, and those that reorder text, are
// escaped too.
std::string harmless(std::string_view bytes);

// The same for a message of several lines, whose line breaks are kept.
std::string harmlessLines(std::string_view bytes);

// The same with tabs kept too, and with only characters that XML 1.0 and HTML allow.
std::string printable(std::string_view bytes);

}  // namespace saber::report
