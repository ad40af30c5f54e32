saber_library(store USES saber_core saber_host Boost::serialization PRIVATELY SQLite::SQLite3 pugixml::pugixml)
