// Escapes untrusted text for output. Source code, paths and values may hold any bytes, which could break JSON
// or XML, or send control sequences to a terminal.
#pragma once

#include <string>
#include <string_view>

namespace saber::report {

// Each byte that is not part of a UTF-8 character becomes `\xNN`.
std::string validUtf8(std::string_view bytes);

// Valid UTF-8 on one line that cannot control a terminal. Control characters, and those that reorder text,
// are escaped too.
std::string harmless(std::string_view bytes);

// Like `harmless`, but line breaks are kept.
std::string harmlessLines(std::string_view bytes);

// Like `harmlessLines`, but tabs are kept too, and only characters that XML 1.0 and HTML allow remain.
std::string printable(std::string_view bytes);

// Escapes text for a SARIF message, so that it forms no link and no placeholder.
std::string sarifLiteral(std::string_view text);

// A path as part of a URL.
std::string percentEncoded(std::string_view path);

}  // namespace saber::report
