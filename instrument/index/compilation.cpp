#include "instrument/index/compilation.h"

namespace saber::instrument {

std::vector<Argument> meaningfulFlags(const std::vector<Argument>& arguments) {
  std::vector<Argument> kept;
  for (const Argument& argument : withPreprocessorOptionsUnwrapped(arguments)) {
    if (argument.role == Role::Meaningful || argument.role == Role::Standard) kept.push_back(argument);
    // Bypass the driver, which would use a precompiled header beside the file, even one that gcc made.
    if (argument.role == Role::ForcedInclude) {
      kept.push_back({argument.role,
                      {"-Xclang", "-include", "-Xclang", argument.value},
                      argument.value,
                      argument.option});
    }
  }
  return kept;
}

Words statedDialect(Language language) {
  return {language == Language::C ? "-xc" : "-xc++"};
}

std::vector<Words> likelyDialects(Language language) {
  if (language == Language::Cxx) {
    // C++17 comes first because its headers compile faster than those of later standards.
    return {{"-xc++", "-std=gnu++17"},
            {"-xc++", "-std=gnu++20"},
            {"-xc++", "-std=gnu++23"},
            {"-xc++", "-std=gnu++11"}};
  }
  // An undeclared function is taken to return int, so look for its declaration before accepting that.
  return {{"-xc", "-std=gnu17", "-Werror=implicit-function-declaration"},
          {"-xc", "-std=gnu17", "-D_GNU_SOURCE"},
          {"-xc", "-std=gnu23", "-D_GNU_SOURCE"},
          {"-xc", "-std=c17"},  // leaves names such as `getline` and `index` to the user
          {"-xc", "-std=gnu89"}};
}

std::optional<Language> statedLanguage(const std::vector<Argument>& arguments) {
  std::optional<Language> language;
  for (const Argument& argument : arguments) {
    if (argument.role == Role::InputLanguage && argument.value != "none")
      language = languageNamed(argument.value);
  }
  return language;
}

bool isStandardOf(const Argument& standard, Language language) {
  return standard.value.empty() ||
         (standard.value.find("++") != std::string::npos) == (language == Language::Cxx);
}

}  // namespace saber::instrument
