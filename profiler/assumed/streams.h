// Makes the stream that an assumed pointer points to, and reads what the call has written to it.
#pragma once

#include <string_view>

#include "profiler/assumed/type_nodes.h"

namespace saber::profiler::assumed {

// `type` is the stream's type, and `text` what can be read from it. Returns null if there is no room.
std::byte* openStream(TypeRef type, const Value& text);
std::string_view writtenTo(TypeRef type, const std::byte* stream);
// The same for a FILE.
std::string_view writtenToFile(const std::byte* file);

}  // namespace saber::profiler::assumed
