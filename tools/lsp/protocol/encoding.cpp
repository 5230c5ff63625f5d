#include "tools/lsp/protocol/encoding.h"

#include "support/text.h"

namespace hlslc::lsp {
namespace {

using frontend::NameKind;

// In the order of the legend.
enum class TokenType : uint8_t {
  Variable,
  Parameter,
  Property,
  EnumMember,
  Function,
  Method,
  Struct,
  Enum,
  Type,
  Namespace,
  Macro,
  Comment
};
constexpr std::string_view kTokenTypes =
    "variable parameter property enumMember function method struct enum type namespace macro comment";

// The protocol's numbers for one kind of name.
struct KindCodes {
  int symbol;
  int completion;
  TokenType token;
};

KindCodes codes_of(NameKind kind) {
  switch (kind) {
    case NameKind::Variable: return {13, 6, TokenType::Variable};
    case NameKind::Parameter: return {13, 6, TokenType::Parameter};
    case NameKind::Field:
    case NameKind::Swizzle: return {8, 5, TokenType::Property};
    case NameKind::Constant: return {22, 20, TokenType::EnumMember};
    case NameKind::Function:
    case NameKind::Intrinsic: return {12, 3, TokenType::Function};
    case NameKind::Method: return {6, 2, TokenType::Method};
    case NameKind::Struct:
    case NameKind::BuiltinType: return {23, 22, TokenType::Struct};
    case NameKind::Enum: return {10, 13, TokenType::Enum};
    case NameKind::Alias: return {5, 7, TokenType::Type};
    case NameKind::Namespace: return {3, 9, TokenType::Namespace};
    case NameKind::Macro: return {14, 21, TokenType::Macro};
    case NameKind::Buffer:
    case NameKind::Technique:
    case NameKind::Pass: return {19, 9, TokenType::Namespace};
    case NameKind::File: return {1, 17, TokenType::Variable};
    case NameKind::Folder: return {1, 19, TokenType::Variable};
    case NameKind::Keyword: break;
  }
  return {20, 14, TokenType::Variable};
}

// A comment is plain text, in which `a*b` and `<T>` mean themselves. Only its backquotes are kept as markup.
std::string as_markdown_text(std::string_view text) {
  std::string escaped;
  bool is_in_code = false;
  for (const char c : text) {
    is_in_code = c == '`' ? !is_in_code : is_in_code && c != '\n';
    if (!is_in_code && std::string_view("\\*<[#").find(c) != std::string_view::npos) escaped += '\\';
    if (c == '\n') escaped += "  ";
    escaped += c;
  }
  return escaped;
}

Value encode_children(const Documents& documents, std::span<const Symbol> symbols, size_t& next,
                      std::optional<size_t> parent) {
  Value children = Value::array();
  while (next < symbols.size() && symbols[next].parent == parent) {
    const size_t index = next++;
    const Symbol& symbol = symbols[index];
    Value& child = children.emplace_back();
    child["name"] = symbol.name;
    if (!symbol.detail.empty()) child["detail"] = symbol.detail;
    child["kind"] = codes_of(symbol.kind).symbol;
    child["range"] = documents.range(symbol.extent);
    child["selectionRange"] = documents.range(symbol.name_span);
    child["children"] = encode_children(documents, symbols, next, index);
  }
  return children;
}

}  // namespace

Value encode_locations(const Documents& documents, std::span<const Span> spans) {
  Value locations = Value::array();
  for (const Span& span : spans) locations.push_back(documents.location(span));
  return locations;
}

Value encode_workspace_edit(const Documents& documents, std::span<const TextEdit> edits) {
  Value changes = Value::object();
  for (const TextEdit& edit : edits)
    changes[documents.uri_of(edit.span.text->path)].push_back(
        {{"range", documents.range(edit.span)}, {"newText", edit.replacement}});
  return {{"changes", std::move(changes)}};
}

Value encode_diagnostic(const Documents& documents, const Problem& problem) {
  Value diagnostic{{"range", documents.range(problem.span)},
                   {"severity", problem.severity == Severity::Error     ? 1
                                : problem.severity == Severity::Warning ? 2
                                                                        : 3},
                   {"source", "hlslc"},
                   {"code", problem.code},
                   {"message", problem.text}};
  for (const Problem::Note& note : problem.notes)
    diagnostic["relatedInformation"].push_back({{"location", documents.location(note.span)}, {"message", note.text}});
  return diagnostic;
}

Value encode_diagnostics(const Documents& documents, std::span<const Problem> problems) {
  Value diagnostics = Value::array();
  for (const Problem& problem : problems) diagnostics.push_back(encode_diagnostic(documents, problem));
  return diagnostics;
}

Value encode_hover(const Documents& documents, const Hover& hover, bool as_markdown) {
  std::string text;
  for (const Hover::Paragraph& paragraph : hover.paragraphs) {
    if (!text.empty()) text += "\n\n";
    text += !as_markdown        ? paragraph.text
            : paragraph.is_code ? "```hlsl\n" + paragraph.text + "\n```"
                                : as_markdown_text(paragraph.text);
  }
  return {{"contents", {{"kind", as_markdown ? "markdown" : "plaintext"}, {"value", text}}},
          {"range", documents.range(hover.span)}};
}

Value encode_completions(const Documents& documents, const Completions& completions) {
  Value items = Value::array();
  for (const frontend::Completion& completion : completions.items) {
    Value item;
    item["label"] = completion.name;
    item["kind"] = codes_of(completion.kind).completion;
    item["sortText"] = format_text("{:04}", items.size());
    if (!completion.detail.empty()) item["detail"] = completion.detail;
    if (!completion.summary.empty()) item["documentation"] = completion.summary;
    // A client replaces the word that is being typed, which is right for all but a file's name.
    if (completion.kind == NameKind::File || completion.kind == NameKind::Folder)
      item["textEdit"] = {{"range", documents.range(completions.replaced)}, {"newText", completion.name}};
    items.push_back(std::move(item));
  }
  Value list;
  list["isIncomplete"] = completions.is_cut_short;
  list["items"] = std::move(items);
  return list;
}

Value encode_signature_help(const SignatureHelp& help) {
  Value signatures = Value::array();
  for (const auto& [signature, comment] : help.overloads) {
    Value parameters = Value::array();
    for (const auto& [begin, end] : signature.parameters) parameters.push_back({{"label", Value::array({begin, end})}});
    Value& encoded = signatures.emplace_back(Value{{"label", signature.text}, {"parameters", std::move(parameters)}});
    if (!comment.empty()) encoded["documentation"] = comment;
    if (signature.is_variadic) encoded["activeParameter"] = std::min(help.argument, signature.parameters.size() - 1);
  }
  return {
      {"signatures", std::move(signatures)}, {"activeSignature", help.likeliest}, {"activeParameter", help.argument}};
}

Value encode_symbol_tree(const Documents& documents, std::span<const Symbol> symbols) {
  size_t next = 0;
  return encode_children(documents, symbols, next, std::nullopt);
}

Value encode_flat_symbol(const Documents& documents, const Symbol& symbol, const std::string& container) {
  return {{"name", symbol.name},
          {"kind", codes_of(symbol.kind).symbol},
          {"location", documents.location(symbol.name_span)},
          {"containerName", container}};
}

Value encode_folds(std::span<const Fold> folds) {
  Value ranges = Value::array();
  for (const Fold& fold : folds) {
    Value& range = ranges.emplace_back(Value{{"startLine", fold.first_line}, {"endLine", fold.last_line}});
    if (fold.kind != Fold::Kind::Code)
      range["kind"] = fold.kind == Fold::Kind::Comment    ? "comment"
                      : fold.kind == Fold::Kind::Includes ? "imports"
                                                          : "region";
  }
  return ranges;
}

Value encode_semantic_tokens(const Documents& documents, const Text& text, std::span<const ColouredSpan> spans) {
  std::vector<uint32_t> data;
  uint32_t last_line = 0;
  std::optional<uint32_t> last_begin;
  for (const ColouredSpan& span : spans) {
    const uint32_t line = text.line_of(span.begin);
    const uint32_t step = last_begin && line == last_line
                              ? documents.width_of(text.view().substr(*last_begin, span.begin - *last_begin))
                              : documents.column_of(text, span.begin);
    const uint32_t modifiers = span.is_declaration | span.is_read_only << 1 | (span.kind == NameKind::Intrinsic) << 2;
    data.insert(data.end(),
                {line - last_line, step, documents.width_of(text.view().substr(span.begin, span.end - span.begin)),
                 static_cast<uint32_t>(span.kind ? codes_of(*span.kind).token : TokenType::Comment), modifiers});
    last_line = line;
    last_begin = span.begin;
  }
  return {{"data", data}};
}

Value semantic_token_legend() {
  Value types = Value::array();
  for (std::string_view rest = kTokenTypes; !rest.empty();) types.push_back(take_until(rest, ' '));
  return {{"tokenTypes", std::move(types)},
          {"tokenModifiers", Value::array({"declaration", "readonly", "defaultLibrary"})}};
}

}  // namespace hlslc::lsp
