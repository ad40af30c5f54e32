// Formats text as printf and wprintf do, for the models of those functions. The format is parsed here, so
// that every pointer is checked and every field width costs fuel. The C library then converts one number at a
// time.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/guards/libc_models/format.h"

namespace saber::guards {

// The result is valid until the next call. Both fail with EILSEQ if a character cannot be converted between
// narrow and wide.
std::optional<std::string_view> formatText(const char* format, ArgumentList* arguments);
std::optional<std::wstring_view> formatText(const wchar_t* format, ArgumentList* arguments);

}  // namespace saber::guards
