// Files of report/ that are compiled into saber; see CMakeLists.txt.
#pragma once

#include <string_view>

namespace saber::report {

// html/page.html with its style and scripts in it, before and after the place of the data.
extern const std::string_view kPageBeforeData;
extern const std::string_view kPageAfterData;

extern const std::string_view kJsonSchema;

}  // namespace saber::report
