# find_package(Saber) gives:
#
#   Saber::saber               the program
#   saber_instrument(TARGET…)  compiles these targets so that saber can index them and record their tests

get_filename_component(_saber_bin "${CMAKE_CURRENT_LIST_DIR}/../../../bin" ABSOLUTE)
if(NOT EXISTS "${_saber_bin}/saber-cc")
  set(Saber_FOUND FALSE)
  set(Saber_NOT_FOUND_MESSAGE "${_saber_bin}/saber-cc is missing; build or install saber again.")
  return()
endif()

if(NOT TARGET Saber::saber)
  add_executable(Saber::saber IMPORTED)
  set_target_properties(Saber::saber PROPERTIES IMPORTED_LOCATION "${_saber_bin}/saber")
endif()
# Properties, unlike variables, reach a call from any folder.
set_property(GLOBAL PROPERTY SABER_C_LAUNCHER sh "${CMAKE_CURRENT_LIST_DIR}/compile.sh" "${_saber_bin}/saber-cc")
set_property(GLOBAL PROPERTY SABER_CXX_LAUNCHER sh "${CMAKE_CURRENT_LIST_DIR}/compile.sh" "${_saber_bin}/saber-c++")
# With these, the test cases of a prebuilt Catch2 3 are recorded one by one. They do nothing in other programs.
set_property(GLOBAL PROPERTY SABER_LINK_OPTIONS "${_saber_bin}/../lib/saber/saber-catch2.o"
  LINKER:--wrap=_ZN5Catch10RunContext7runTestERKNS_14TestCaseHandleE)
unset(_saber_bin)

function(saber_instrument)
  if(ARGC EQUAL 0)
    message(FATAL_ERROR "saber_instrument needs a target.")
  endif()
  foreach(target IN LISTS ARGN)
    if(NOT TARGET ${target})
      message(FATAL_ERROR "saber_instrument: there is no target '${target}'; call it after add_library or add_executable.")
    endif()
    get_target_property(aliased ${target} ALIASED_TARGET)
    if(aliased)
      set(target ${aliased})
    endif()
    get_target_property(type ${target} TYPE)
    get_target_property(imported ${target} IMPORTED)
    if(imported OR type STREQUAL "INTERFACE_LIBRARY" OR type STREQUAL "UTILITY")
      message(FATAL_ERROR "saber_instrument: '${target}' compiles nothing; instrument the targets that use it.")
    endif()
    # A launcher works whichever compiler the project has chosen, and puts saber's flags after all others.
    foreach(language C CXX)
      get_property(launcher GLOBAL PROPERTY SABER_${language}_LAUNCHER)
      set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER "${launcher}")
    endforeach()
    set_property(TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION OFF)
    if(type STREQUAL "EXECUTABLE")
      get_property(options GLOBAL PROPERTY SABER_LINK_OPTIONS)
      target_link_options(${target} PRIVATE ${options})
    endif()
    # The project's warnings were chosen for its own compiler.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C,CXX>:-w>)
  endforeach()
endfunction()
