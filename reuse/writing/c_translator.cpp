#include "reuse/writing/c_translator.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace saber::reuse {

CTranslator::CTranslator(Sources& sources, std::span<const Piece* const> pieces) : program_(sources.program) {
  std::set<UnitId> units;
  for (const Piece* piece : pieces) {
    for (const Header& header : piece->headers) units.insert(header.unit);
    for (const FunctionId id : piece->functions) {
      const Function& function = program_.function(id);
      functions_.emplace(function.name, id);
      valueTypes_.emplace(function.name, program_.type(id, function.result));
      units.insert(program_.home(id).unit);
    }
  }
  std::set<std::string> headers;
  for (const UnitId id : units) {
    const Unit& unit = program_.unit(id);
    for (const Global& global : unit.globals) valueTypes_.emplace(global.name, TypeRef{&unit, global.type});
    for (const Type& type : unit.types) {
      if (type.kind == TypeKind::Enum || type.kind == TypeKind::Record || type.kind == TypeKind::Union)
        typeNames_.insert(type.name);
    }
    headers.insert(sources.headersOf(id).begin(), sources.headersOf(id).end());
  }
  for (const std::string& header : headers) readTags(sources.outline(header).source);
}

void CTranslator::readTags(std::string_view header) {
  const std::vector<Token> tokens = tokenise(header);
  for (std::size_t at = 1; at + 2 < tokens.size(); ++at) {
    if (!isOneOf(tokens[at - 1], {"struct", "union", "enum"}) || !tokens[at].isWord()) continue;
    const std::size_t next = tokens[at + 1] == "{" ? closerOf(tokens, at + 1) + 1 : at + 1;
    const bool isTypedef =
        at > 1 && tokens[at - 2] == "typedef" && next < tokens.size() && tokens[next] == tokens[at].text;
    std::string& keyword =
        keywords_.try_emplace(std::string(tokens[at].text), tokens[at - 1].text).first->second;
    if (isTypedef) keyword.clear();
  }
}

std::string CTranslator::inC(std::string_view type) const {
  std::vector<Edit> edits;
  for (const Token& token : tokenise(type)) {
    const auto keyword = keywords_.find(token.text);
    if (keyword != keywords_.end() && !keyword->second.empty())
      edits.push_back({token.offset, token.end(), fmt::format("{} {}", keyword->second, token.text)});
  }
  return edited(type, 0, type.size(), edits);
}

void CTranslator::replace(std::size_t first, std::size_t last, std::string text) {
  edits_.push_back(
      {tokens_[first].offset, tokens_[std::min(last, tokens_.size() - 1)].end(), std::move(text)});
}

std::string CTranslator::translated(Tokens tokens) const {
  return tokens.empty() ? "" : edited(source_, tokens.front().offset, tokens.back().end(), edits_);
}

std::string CTranslator::translate(std::string_view source) {
  source_ = source;
  tokens_ = tokenise(source);
  edits_.clear();
  for (std::size_t at = tokens_.size(); at-- > 0;) {
    if (tokens_[at].isWord()) translateWord(at);
    if (is(at, "=") && is(at + 1, "{") && is(at + 2, "}")) replace(at + 1, at + 2, "{0}");
    if (is(at, "[") && is(at + 1, "]") && is(at + 2, "(")) translateLambda(at);
  }
  return edited(source, 0, source.size(), edits_);
}

void CTranslator::translateWord(std::size_t at) {
  const Token& word = tokens_[at];
  const bool hasNext = at + 1 < tokens_.size();
  if (!hasNext || (at > 0 && isOneOf(tokens_[at - 1], {".", "->", "::", "struct", "union", "enum"}))) return;
  const Token& next = tokens_[at + 1];
  if (word == "nullptr") return replace(at, at, "NULL");
  if (word == "extern" && next == "\"C\"") return replace(at, at + 1, "extern");
  if (word == "std" && next == "::") return translateLibraryName(at);
  if (isOneOf(word, {"static_cast", "reinterpret_cast"})) return translateCast(at);
  if (word == "auto") return translateAuto(at);
  if (next == "{" && next.offset == word.end() && !isOneOf(word, {"else", "do"})) return translateBraces(at);
  if (!typeNames_.contains(word.text)) return;
  if (next == "::") return replace(at, at + 1, "");
  if (next.isWord() || next == "*" || next == ">") replace(at, at, inC(word.text));
}

void CTranslator::translateLibraryName(std::size_t at) {
  if (is(at + 2, "numeric_limits")) {
    const auto open = std::ranges::find(Tokens(tokens_).subspan(at), "(", &Token::text);
    const std::size_t call = &*(open - 1) - tokens_.data();
    if (is(call, "infinity") || is(call, "quiet_NaN"))
      replace(at, call + 2, is(call, "infinity") ? "INFINITY" : "NAN");
  } else if (is(at + 2, "copy_n") && is(at + 3, "(")) {
    const std::size_t close = closerOf(tokens_, at + 3);
    const std::vector<Tokens> parts = splitAtCommas(Tokens(tokens_).subspan(at + 4, close - at - 4));
    if (parts.size() != 3) return;
    replace(at, close,
            fmt::format("memcpy({0}, {1}, {2} * sizeof {1}[0])", translated(parts[2]), translated(parts[0]),
                        translated(parts[1])));
  } else if (at + 2 < tokens_.size() &&
             isOneOf(tokens_[at + 2], {"free", "isnan", "strlen", "strcpy", "size_t"})) {
    replace(at, at + 1, "");
  }
}

void CTranslator::translateCast(std::size_t at) {
  std::size_t end = at + 2;
  while (end < tokens_.size() && tokens_[end] != ">") ++end;
  if (end < tokens_.size())
    replace(at, end, "(" + translated(Tokens(tokens_).subspan(at + 2, end - at - 2)) + ")");
}

// The drafts use `auto` only to keep the result of a call, or the value of a global.
void CTranslator::translateAuto(std::size_t at) {
  const std::size_t last = is(at + 1, "*") || is(at + 1, "&&") ? at + 1 : at;
  if (!is(last + 2, "=") || last + 3 >= tokens_.size()) return;
  const auto type = valueTypes_.find(tokens_[last + 3].text);
  if (type == valueTypes_.end()) return;
  const std::string name = inC(type->second->name);
  // A pointer to a function or to an array cannot be declared by putting its type before its name.
  replace(at, last, name.find('(') == std::string::npos ? name : "__auto_type");
}

void CTranslator::translateBraces(std::size_t at) {
  const Token& word = tokens_[at];
  const bool declares = at > 0 && tokens_[at - 1].isWord() && tokens_[at - 1] != "return";
  const std::string start = declares ? fmt::format("{} = ", word.text) : "(" + inC(word.text) + ")";
  replace(at, at + 1, start + (is(at + 2, "}") ? "{0" : "{"));
}

// The lambda only returns a constant. C needs a function that has exactly the parameter's type.
void CTranslator::translateLambda(std::size_t at) {
  std::size_t open = at;
  while (open > 0 && !(tokens_[open] == "(" && closerOf(tokens_, open) > at)) --open;
  const auto callee = open > 0 ? functions_.find(tokens_[open - 1].text) : functions_.end();
  if (callee == functions_.end()) return;
  const std::size_t index = splitAtCommas(Tokens(tokens_).subspan(open + 1, at - open)).size() - 1;
  const TypeRef type =
      program_.type(callee->second, program_.function(callee->second).parameters.at(index).type).target();

  std::size_t brace = at;
  while (brace + 1 < tokens_.size() && tokens_[brace] != "{") ++brace;
  const std::size_t end = closerOf(tokens_, brace);
  const std::string statement(end > brace + 1 ? textOf(Tokens(tokens_).subspan(brace + 1, end - brace - 1))
                                              : "");

  const auto [known, isNew] =
      callbackNames_.try_emplace({type->name, statement}, fmt::format("callback{}", callbacks_.size() + 1));
  if (isNew) {
    std::vector<std::string> parameters;
    std::string body;
    for (const TypeId parameter : type->arguments) {
      const std::string name = fmt::format("argument{}", parameters.size() + 1);
      parameters.push_back(inC(type.sibling(parameter)->name) + " " + name);
      body += fmt::format("  (void){};\n", name);
    }
    if (!statement.empty()) body += fmt::format("  {}\n", statement);
    callbacks_.push_back(fmt::format("static {} {}({}) {{\n{}}}",
                                     statement.empty() ? "void" : type.target()->name, known->second,
                                     parameters.empty() ? "void" : join(parameters, ", "), body));
  }
  replace(at, end, known->second);
}

}  // namespace saber::reuse
