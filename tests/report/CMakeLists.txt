saber_test(report USES saber_report saber_harness nlohmann_json::nlohmann_json pugixml::pugixml)
