#pragma once

int set_level(int level);
