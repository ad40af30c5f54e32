saber_library(traces HOT USES saber_core PRIVATELY Eigen3::Eigen)
