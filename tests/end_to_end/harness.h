// Runs the real `saber` in a scratch folder. Link `saber_harness`. What goes wrong throws, which fails the
// test.
#pragma once

#include <filesystem>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/function_ref.h"
#include "host/files.h"
#include "host/process.h"

namespace saber::testing {

using Words = std::vector<std::string>;

// The JSON of `detect` or `list`. A function is named by its name, or as `FILE:name` with the `file` of the
// JSON.
class Findings {
public:
  explicit Findings(nlohmann::json json);

  const nlohmann::json& json() const { return *json_; }

  std::vector<const nlohmann::json*> functionsNamed(std::string_view name) const;
  // There must be exactly one.
  const nlohmann::json& function(std::string_view name) const;
  std::string status(std::string_view name) const;

  bool grouped(std::string_view first, std::string_view second) const;
  bool nearTwins(std::string_view first, std::string_view second) const;

  // The names of a subject's clones, best first.
  Words candidates(std::string_view subject) const;
  const nlohmann::json& clone(std::string_view subject, std::string_view candidate) const;

private:
  std::shared_ptr<const nlohmann::json> json_;
};

// For an answer of saber that several test cases examine. See `cached` in tests/support/cache.h.
nlohmann::json cachedJson(const std::string& name, FunctionRef<nlohmann::json()> compute);

class Project {
public:
  const std::filesystem::path& path() const { return folder_.path(); }

  void write(const std::filesystem::path& file, std::string_view text) const;
  std::string read(const std::filesystem::path& file) const;
  // Copies a file or folder of the checkout, such as "samples/shop", to "shop".
  void copy(const std::filesystem::path& source) const;

  host::Finished saber(const Words& arguments) const;
  // With saber's programs on PATH.
  host::Finished shell(const std::string& script) const;

  // These need status 0. `json` and `detect` add `--format json`.
  std::string output(const Words& arguments) const;
  nlohmann::json json(Words arguments) const;
  Findings detect(Words arguments) const;

private:
  host::Finished run(Words arguments) const;

  host::ScratchFolder folder_;
};

}  // namespace saber::testing
