#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shop {

int optionsChosen(std::uint32_t options);
int clampQuantity(int quantity, int least, int most);
bool hasLeapDay(int year);
std::string shout(const std::string& name);
int dearest(const std::vector<int>& prices);
long total(const std::vector<int>& prices);

}  // namespace shop
