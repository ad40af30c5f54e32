saber_library(test_support USES saber_host)
set_source_files_properties(source_tree.cpp PROPERTIES COMPILE_DEFINITIONS SABER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
