# Assets become string constants when CMake configures, so that saber needs no file beside it to write a report.
function(saber_read_assets variable)
  set(joined "")
  foreach(file IN LISTS ARGN)
    file(READ ${file} text)
    string(APPEND joined "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

# The scripts share one scope. All but the last only declare, so their order is free.
file(GLOB scripts CONFIGURE_DEPENDS html/scripts/*.js)
saber_read_assets(script ${scripts} html/main.js)
saber_read_assets(style html/page.css)
saber_read_assets(page html/page.html)
saber_read_assets(schema result.schema.json)
string(REGEX MATCH "^(.*)@data@(.*)$" halves "${page}")
string(CONFIGURE "${CMAKE_MATCH_1}" page_before_data @ONLY)
string(CONFIGURE "${CMAKE_MATCH_2}" page_after_data @ONLY)
configure_file(assets.cpp.in assets.cpp @ONLY)

add_subdirectory(wording)
file(GLOB sources CONFIGURE_DEPENDS *.cpp text/*.cpp)
saber_library(report
  SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp
  USES saber_analysis saber_library_matches saber_wording
  PRIVATELY saber_scope fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB)
set_source_files_properties(sarif_tree.cpp PROPERTIES COMPILE_DEFINITIONS SABER_VERSION="${PROJECT_VERSION}")
add_subdirectory(diff)
add_subdirectory(reuse)
