# Makes lib/saber/source-version, which tells a portable cache which entries this saber can use. It is a file and not a
# constant, so that an edit does not relink every program.

if(CMAKE_SCRIPT_MODE_FILE)
  file(STRINGS ${LIST} sources)
  foreach(source IN LISTS sources)
    file(SHA256 ${source} digest)
    string(SHA256 version "${version} ${source} ${digest}")
  endforeach()
  file(WRITE ${OUTPUT} "${version} ${LIBRARIES}\n")
  return()
endif()

set(patterns)
foreach(layer IN LISTS SABER_LAYERS)
  list(APPEND patterns ${layer}/*.c ${layer}/*.cpp ${layer}/*.h ${layer}/CMakeLists.txt)
endforeach()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
list(JOIN sources "\n" lines)
set(source_list ${PROJECT_BINARY_DIR}/sources.txt)
file(CONFIGURE OUTPUT ${source_list} CONTENT "${lines}\n")

add_custom_command(OUTPUT ${SABER_PARTS_DIR}/source-version
  COMMAND ${CMAKE_COMMAND} -DLIST=${source_list} -DOUTPUT=${SABER_PARTS_DIR}/source-version
    -DLIBRARIES=llvm-${LLVM_PACKAGE_VERSION}-z3-${z3_VERSION} -P ${CMAKE_CURRENT_LIST_FILE}
  DEPENDS ${sources} ${source_list} ${CMAKE_CURRENT_LIST_FILE}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)
add_custom_target(source_version DEPENDS ${SABER_PARTS_DIR}/source-version)
