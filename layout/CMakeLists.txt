# Each kind of type registers itself and nothing refers to it, so the linker must be told to keep them all.
file(GLOB kinds CONFIGURE_DEPENDS *.cpp language/*.cpp library/*.cpp)
list(FILTER kinds EXCLUDE REGEX "/layouts\\.cpp$")
saber_library(layout_kinds HOT SOURCES ${kinds} USES saber_core)
saber_library(layout HOT SOURCES layouts.cpp USES "$<LINK_LIBRARY:WHOLE_ARCHIVE,saber_layout_kinds>")
