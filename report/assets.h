// The HTML report's page and the schema of the JSON report. The build embeds both in saber as strings (see
// CMakeLists.txt).
#pragma once

#include <string_view>

namespace saber::report {

// html/page.html with its style and scripts inlined, split at the place where the data goes.
extern const std::string_view kPageBeforeData;
extern const std::string_view kPageAfterData;

extern const std::string_view kJsonSchema;

}  // namespace saber::report
