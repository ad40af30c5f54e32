file(GLOB sources CONFIGURE_DEPENDS *.cpp libc_models/*.cpp)
saber_library(guards HOT SOURCES ${sources} USES saber_abi PRIVATELY PkgConfig::seccomp ${CMAKE_DL_LIBS})

# The guards' state is reached on every call, so it must not go through the GOT.
target_compile_options(saber_guards PRIVATE -fPIE)
# The shared libraries must find the executable's malloc. Lazy binding would run the dynamic linker while user code runs.
target_link_options(saber_guards INTERFACE LINKER:--undefined=malloc LINKER:--export-dynamic-symbol=malloc LINKER:-z,now)
