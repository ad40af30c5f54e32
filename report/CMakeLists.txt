file(GLOB sources CONFIGURE_DEPENDS *.cpp text/*.cpp)
saber_library(report
  SOURCES ${sources}
  USES saber_core saber_similarity saber_store
  PRIVATELY saber_scope fmt::fmt nlohmann_json::nlohmann_json)
