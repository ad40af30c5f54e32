saber_test(report USES saber_report nlohmann_json::nlohmann_json pugixml::pugixml)
