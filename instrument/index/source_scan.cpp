#include "instrument/index/source_scan.h"

namespace saber::instrument {
namespace {

void readDirective(const Token& directive, SourceScan& scan) {
  if (auto inclusion = inclusionIn(directive)) scan.inclusions.push_back(std::move(*inclusion));
  Lexer lexer(directive.text.substr(1));
  if (const auto name = lexer.next(); !name || !isOneOf(*name, {"if", "ifdef"})) return;
  while (const auto token = lexer.next()) {
    if (token->text.ends_with("_IMPLEMENTATION")) scan.implementationMacros.emplace_back(token->text);
  }
}

}  // namespace

SourceScan scanSource(std::string_view text) {
  SourceScan scan;
  bool followsParameters = false;
  for (Lexer lexer(text); const auto token = lexer.next();) {
    if (token->kind == TokenKind::Directive) readDirective(*token, scan);
    if (isOneOf(*token, {"::", "namespace", "template", "class"})) scan.looksLikeCxx = true;
    if (*token == "{" && followsParameters) scan.hasFunctionBodies = true;
    if (isOneOf(*token, {")", ";", "{"})) followsParameters = *token == ")";
  }
  return scan;
}

}  // namespace saber::instrument
