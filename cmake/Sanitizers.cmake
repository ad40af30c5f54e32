# The `sanitize` preset: one build for scripts/sanitize and scripts/fuzz. Include this after all targets.
#
# Most of saber gets ASan, UBSan and libFuzzer's coverage. Two kinds of target cannot bear a sanitizer's runtime:
#   - whatever holds the guards, which replace malloc, catch every signal and forbid the system calls of a report;
#   - the plugin and the recorder, which are loaded into clang and into users' programs.
# These are "bare": they get UBSan's checks with the handlers of tests/sanitize/undefined.cpp, and twins of the
# libraries that they use, built likewise.

set(common_checks -gline-tables-only -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
target_compile_options(saber_options INTERFACE ${common_checks} -fsanitize=address,undefined,fuzzer-no-link)
target_link_options(saber_options INTERFACE -fsanitize=address,undefined)

# Optimised, or a worker would be too slow for its watchdog. `vptr` needs the runtime, and `function` reads the bytes
# before a function, which the JIT's need not have. libstdc++'s assertions would pass for an abort in user code.
add_library(saber_options_bare INTERFACE)
target_include_directories(saber_options_bare INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(saber_options_bare INTERFACE -O1 -fsanitize=undefined -fno-sanitize=vptr,function
  -fsanitize-trap=unreachable,return -w)

add_library(saber_undefined OBJECT ${PROJECT_SOURCE_DIR}/tests/sanitize/undefined.cpp)
target_compile_definitions(saber_undefined PRIVATE SABER_UNDEFINED_LOG="${PROJECT_BINARY_DIR}/reports/undefined")

# Copies the links of `source` to `target`, with each of saber's libraries replaced by its twin.
function(saber_link_twins target source)
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_property(links TARGET ${source} PROPERTY ${property})
    list(TRANSFORM links REPLACE "saber_[a-z_]+" "\\0_bare")
    set_property(TARGET ${target} PROPERTY ${property} ${links})
  endforeach()
endfunction()

function(saber_add_twin library)
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(sources ${library} SOURCES)
  list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/]")
  add_library(${library}_bare STATIC EXCLUDE_FROM_ALL ${sources})
  foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS INTERFACE_LINK_OPTIONS)
    get_property(value TARGET ${library} PROPERTY ${property})
    set_property(TARGET ${library}_bare PROPERTY ${property} ${value})
  endforeach()
  saber_link_twins(${library}_bare ${library})
endfunction()

function(saber_holds_guards target result)
  get_property(links TARGET ${target} PROPERTY LINK_LIBRARIES)
  string(REGEX MATCHALL "saber_[a-z_]+" links "${links}")
  set(found FALSE)
  foreach(link IN LISTS links)
    if(link STREQUAL "saber_guards")
      set(found TRUE)
    elseif(NOT found)
      saber_holds_guards(${link} found)
    endif()
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

saber_targets_below(${PROJECT_SOURCE_DIR} targets)
foreach(target IN LISTS targets)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "STATIC_LIBRARY")
    # Only the one of each pair that something links is built.
    set_property(TARGET ${target} PROPERTY EXCLUDE_FROM_ALL ON)
    saber_add_twin(${target})
  elseif(type STREQUAL "INTERFACE_LIBRARY" AND NOT target MATCHES "^saber_options")
    add_library(${target}_bare INTERFACE)
    saber_link_twins(${target}_bare ${target})
  elseif(type MATCHES "EXECUTABLE|MODULE_LIBRARY")
    saber_holds_guards(${target} is_bare)
    if(is_bare OR type STREQUAL "MODULE_LIBRARY")
      saber_link_twins(${target} ${target})
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:saber_undefined>)
    endif()
  endif()
endforeach()
