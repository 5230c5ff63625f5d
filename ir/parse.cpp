#include "ir/parse.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "ir/spelling.h"
#include "support/float_text.h"
#include "support/messages/optimise.h"
#include "support/text.h"

namespace hlslc::ir {
namespace {

struct SyntaxError {
  std::string message;
};

template <size_t Count>
std::optional<uint32_t> position_in(const std::string_view (&words)[Count], std::string_view word) {
  const auto found = std::find(std::begin(words), std::end(words), word);
  if (found == std::end(words)) return std::nullopt;
  return static_cast<uint32_t>(found - std::begin(words));
}

// Reads the words and punctuation of one line.
class LineReader {
 public:
  explicit LineReader(std::string_view line = {}) : rest_(line) {}

  char peek() {
    while (!rest_.empty() && (rest_[0] == ' ' || rest_[0] == '\r')) rest_.remove_prefix(1);
    return rest_.empty() || rest_.starts_with("//") ? '\0' : rest_[0];
  }
  bool take(char c) {
    if (peek() != c) return false;
    rest_.remove_prefix(1);
    return true;
  }
  void expect(char c) {
    if (!take(c)) throw SyntaxError{format_text("expected '{}'", c)};
  }

  // A name or a number; empty if none comes next.
  std::string_view peek_word() {
    peek();
    return rest_.substr(0, rest_.find_first_of(" \r,:=!~#%@\"/()[]{}<>"));
  }
  std::string_view word() {
    const std::string_view found = peek_word();
    if (found.empty()) throw SyntaxError{"expected a name or a number"};
    rest_.remove_prefix(found.size());
    return found;
  }
  bool take(std::string_view wanted) { return peek_word() == wanted && !word().empty(); }

  template <typename Number, typename... Format>
  static Number number_from(std::string_view text, Format... format) {
    Number result{};
    std::from_chars_result end{};
    if constexpr (std::is_floating_point_v<Number>) {
      end = float_from_chars(text.data(), text.data() + text.size(), result, format...);
    } else {
      end = std::from_chars(text.data(), text.data() + text.size(), result, format...);
    }
    if (end.ec != std::errc{} || end.ptr != text.data() + text.size()) {
      throw SyntaxError{format_text("'{}' is not a number that fits here", text)};
    }
    return result;
  }
  uint32_t number() { return number_from<uint32_t>(word()); }

  std::string string() {
    expect('"');
    std::string text;
    while (!rest_.starts_with('"')) {
      const size_t length = rest_.starts_with('\\') ? 3 : 1;
      if (rest_.size() <= length) throw SyntaxError{"the string has no end"};
      text += length == 1 ? rest_[0] : static_cast<char>(number_from<uint8_t>(rest_.substr(1, 2), 16));
      rest_.remove_prefix(length);
    }
    rest_.remove_prefix(1);
    return text;
  }

 private:
  std::string_view rest_;
};

class Parser {
 public:
  explicit Parser(Module& module) : module_(module), types_(module.types) {}

  bool parse(std::string_view text) {
    try {
      // Structs and functions may be named before they are defined.
      for_each_line(text, [&] { declare(); });
      for_each_line(text, [&] { define(); });
      if (function_) throw SyntaxError{"the last function has no end"};
    } catch (const SyntaxError& error) {
      module_.compilation.diagnostics.report({}, msg::bad_ir_text(line_number_, error.message));
      return false;
    }
    return true;
  }

 private:
  template <typename Item>
  using Names = std::map<std::string_view, Item>;

  template <typename Read>
  void for_each_line(std::string_view text, Read&& read) {
    for (line_number_ = 1; !text.empty(); ++line_number_) {
      line_ = LineReader(take_until(text, '\n'));
      if (line_.peek()) read();
    }
  }

  template <typename Item>
  Item look_up(const Names<Item>& names) {
    const std::string_view name = line_.word();
    const auto found = names.find(name);
    if (found == names.end()) throw SyntaxError{format_text("'{}' is not defined", name)};
    return found->second;
  }

  template <typename Item>
  static void add_name(Names<Item>& names, std::string_view name, Item item) {
    if (!names.emplace(name, item).second) throw SyntaxError{format_text("'{}' is defined twice", name)};
  }

  Symbol intern(std::string_view text) { return module_.compilation.symbols.intern(text); }
  DeclarationId new_declaration(DeclarationKind kind, std::string_view name, Type type = {}) {
    return module_.add_declaration({.kind = kind, .name = intern(name), .type = type});
  }

  void declare() {
    if (line_.take("struct")) {
      line_.expect('%');
      const std::string_view name = line_.word();
      add_name(structs_, name, types_.declare_struct(intern(name)));
    } else if (line_.take("function")) {
      const std::string_view name = line_.word();
      add_name(functions_, name, static_cast<uint32_t>(module_.functions.size()));
      module_.functions.push_back(
          {.name = intern(name), .declaration = new_declaration(DeclarationKind::Function, name)});
    }
  }

  void define() {
    if (function_ && line_.take('}')) {
      function_ = nullptr;
    } else if (function_) {
      instruction();
    } else if (line_.take("struct")) {
      define_struct();
    } else if (line_.take("global")) {
      define_global();
    } else if (line_.take("function")) {
      begin_function();
    }
    if (line_.peek()) throw SyntaxError{format_text("'{}' was not expected", line_.peek())};
  }

  void define_struct() {
    line_.expect('%');
    const Type defined = look_up(structs_);
    std::vector<Field> fields;
    line_.expect('{');
    while (!line_.take('}')) {
      if (!fields.empty()) line_.expect(',');
      const std::string_view name = line_.word();
      line_.expect(':');
      const Type field_type = type();
      fields.push_back({field_type, new_declaration(DeclarationKind::Field, name, field_type)});
    }
    types_.define_struct(defined, fields);
  }

  void define_global() {
    line_.expect('@');
    const std::string_view name = line_.word();
    line_.expect(':');
    const Type contents = type();
    const std::optional<uint32_t> space = position_in(spelling::kSpaces, line_.word());
    if (!space) throw SyntaxError{"expected an address space"};
    const DeclarationId declaration = new_declaration(DeclarationKind::Global, name, contents);
    module_.declarations.back().modifiers.globally_coherent = line_.take("coherent");
    module_.declarations.back().modifiers.is_volatile = line_.take("volatile");
    const Value initialiser = line_.take('=') ? constant() : Value{};
    add_name(globals_, name, module_.add_global(static_cast<Space>(*space), contents, declaration, initialiser));
  }

  void begin_function() {
    const uint32_t index = look_up(functions_);
    function_ = &module_.functions[index];
    values_.clear();
    if (line_.take(':')) function_->result_type = type();
    if (line_.take("entry")) module_.entry_points.push_back({function_->name, Stage::Compute, index, {}, index});
    function_->exported = line_.take("exported");
    function_->no_inline = line_.take("no_inline");
    function_->is_state_block = line_.take("state_block");
    line_.expect('{');
  }

  Type type() {
    constexpr uint32_t kDeepestType = 256;
    if (++type_depth_ > kDeepestType) throw SyntaxError{"the type nests too deeply"};
    const Type result = line_.take('%') ? look_up(structs_) : type_named(line_.word());
    --type_depth_;
    return result;
  }

  Type type_named(std::string_view name) {
    if (name == "void") return kVoid;
    if (name == "ray_query") return types_.ray_query();
    const size_t cross = name.find('x');
    if (const std::optional<uint32_t> scalar = position_in(spelling::kScalars, name.substr(0, cross))) {
      const uint32_t lanes = cross == name.npos ? 1 : LineReader::number_from<uint32_t>(name.substr(cross + 1));
      if (lanes < 1 || lanes > 4) throw SyntaxError{"a vector has at most four lanes"};
      return numeric_type(static_cast<Scalar>(*scalar), lanes);
    }
    line_.expect('<');
    const Type result = type_with_arguments(name);
    line_.expect('>');
    return result;
  }

  Type type_with_arguments(std::string_view name) {
    if (name == "opaque") return types_.opaque(line_.number());
    std::vector<Type> members{type()};
    if (name == "ptr") return types_.pointer(members[0]);
    if (const std::optional<uint32_t> kind = position_in(spelling::kResourceKinds, name)) {
      return types_.resource(resource_info(static_cast<ResourceKind>(*kind)), members[0]);
    }
    if (name == "tuple") {
      while (line_.take(',')) members.push_back(type());
      return types_.tuple(members);
    }
    line_.expect(',');
    if (name == "array") return types_.array(members[0], line_.number());
    if (name == "matrix") return types_.matrix(members[0], line_.number());
    if (name == "address") return types_.address(members[0], line_.number());
    throw SyntaxError{format_text("'{}' is not a type", name)};
  }

  ResourceInfo resource_info(ResourceKind kind) {
    ResourceInfo info{kind};
    while (line_.take(',')) {
      const std::string_view word = line_.word();
      const ResourceInfo before = info;
      if (const std::optional<uint32_t> dimension = position_in(spelling::kDimensions, word)) {
        info.dimension = static_cast<ImageDimension>(*dimension);
      }
      info.arrayed |= word == "arrayed";
      info.multisampled |= word == "multisampled";
      info.writable |= word == "writable";
      info.rasterizer_ordered |= word == "ordered";
      info.comparison |= word == "comparison";
      info.combined |= word == "combined";
      info.tracked |= word == "tracked";
      if (info == before) throw SyntaxError{format_text("'{}' says nothing new about the resource", word)};
    }
    return info;
  }

  Value scalar_from(std::string_view text, Scalar scalar) {
    uint64_t bits = 0;
    if (text.starts_with("0x")) {
      bits = LineReader::number_from<uint64_t>(text.substr(2), 16);
    } else if (is_float(scalar)) {
      bits = bits_from_float(
          scalar, scalar == Scalar::F64 ? LineReader::number_from<double>(text) : LineReader::number_from<float>(text));
    } else {
      bits = is_signed(scalar) ? static_cast<uint64_t>(LineReader::number_from<int64_t>(text))
                               : LineReader::number_from<uint64_t>(text);
    }
    return module_.constants.scalar(scalar, bits);
  }

  Value constant() {
    if (line_.take("true")) return module_.constants.boolean(true);
    if (line_.take("false")) return module_.constants.boolean(false);
    if (is_ascii_digit(line_.peek()) || line_.peek() == '-') {
      const std::string_view text = line_.word();
      if (text.ends_with('u')) return scalar_from(text.substr(0, text.size() - 1), Scalar::U32);
      return scalar_from(text, text.find_first_of(".e") == text.npos ? Scalar::I32 : Scalar::F32);
    }
    const Type constant_type = type();
    line_.expect('(');
    const Value result = constant_of(constant_type);
    line_.expect(')');
    return result;
  }

  Value constant_of(Type constant_type) {
    if (line_.take("zero")) return module_.constants.zero(constant_type);
    if (line_.take("undefined")) return module_.constants.undefined(constant_type);
    const TypeInfo info = types_[constant_type];
    if (info.kind == TypeKind::Scalar) return scalar_from(line_.word(), info.scalar);
    std::vector<Value> members;
    for (uint32_t i = 0; i < info.count; ++i) {
      if (i) line_.expect(',');
      members.push_back(constant());
      if (module_.constants[members[i]].type != types_.member(constant_type, i)) {
        throw SyntaxError{"a member of the constant has the wrong type"};
      }
    }
    return module_.constants.composite(constant_type, members);
  }

  Value value() {
    if (line_.take("_")) return {};
    if (line_.take('@')) return look_up(globals_);
    LineReader ahead = line_;
    // Both `%value` and the struct constant `%Type(...)` start with '%'. The parenthesis tells them apart.
    if (!ahead.take('%') || (ahead.word(), ahead.peek() == '(')) return constant();
    line_.expect('%');
    return look_up(values_);
  }

  Op op() {
    const std::string_view text = line_.word();
    for (size_t i = 0; i < std::size(table::kOps); ++i) {
      if (table::kOps[i].text == text) return static_cast<Op>(i);
    }
    throw SyntaxError{format_text("'{}' is not an op", text)};
  }

  uint32_t immediate(Op op) {
    if (op == Op::Call) return look_up(functions_);
    if (op == Op::State || op == Op::Printf) return intern(line_.string()).index;
    if (op == Op::Case && line_.take("default")) return 1;
    if (has_trait(op, trait::Opens)) {
      const std::optional<uint32_t> hint = position_in(spelling::kHints, line_.word());
      if (!hint) throw SyntaxError{"expected a control hint"};
      return loop_immediate(static_cast<ControlHint>(*hint), line_.peek() == ']' ? 0 : line_.number());
    }
    uint32_t packed = line_.number();
    for (uint32_t lane = 1; op == Op::Shuffle && lane < 4 && line_.peek() != ']'; ++lane)
      packed |= line_.number() << (8 * lane);
    return packed;
  }

  uint32_t declaration_named(DeclarationKind kind, std::string_view name) {
    DeclarationId& declaration = declarations_[name];
    if (!declaration) declaration = new_declaration(kind, name);
    return declaration.index;
  }

  DecorationList decorations() {
    std::vector<Decoration> newest_first;
    while (line_.take('#')) {
      const std::string_view name = line_.word();
      if (!line_.take('(')) {
        newest_first.push_back({DecorationKind::Declaration, declaration_named(DeclarationKind::Local, name)});
        continue;
      }
      newest_first.push_back(
          name == "scope" ? Decoration{DecorationKind::Scope, declaration_named(DeclarationKind::Scope, line_.word())}
                          : Decoration{DecorationKind::InlinedAt, line_.number()});
      line_.expect(')');
    }
    DecorationList list;
    for (; !newest_first.empty(); newest_first.pop_back()) {
      list = module_.decorate(list, newest_first.back().kind, newest_first.back().value);
    }
    return list;
  }

  void instruction() {
    Body& body = function_->body;
    Instruction parsed{};
    std::string_view name;
    if (line_.take('%')) {
      name = line_.word();
      if (line_.take(':')) parsed.type = type();
      line_.expect('=');
    }
    parsed.op = op();
    parsed.flags.exact = line_.take('!');
    parsed.flags.relaxed = line_.take('~');
    parsed.first_operand = static_cast<uint32_t>(body.operand_pool.size());
    for (bool more = line_.peek() && line_.peek() != '[' && line_.peek() != '#'; more; more = line_.take(',')) {
      body.operand_pool.push_back(value());
      ++parsed.operand_count;
    }
    if (line_.take('[')) {
      parsed.immediate = immediate(parsed.op);
      line_.expect(']');
    }
    parsed.decorations = decorations();
    body.instructions.push_back(parsed);
    if (!name.empty()) add_name(values_, name, body.result(body.instructions.back()));
  }

  Module& module_;
  TypeTable& types_;
  LineReader line_;
  uint32_t line_number_ = 0;
  uint32_t type_depth_ = 0;
  Function* function_ = nullptr;  // the one being defined
  Names<Type> structs_;
  Names<Value> globals_;
  Names<uint32_t> functions_;
  Names<Value> values_;
  Names<DeclarationId> declarations_;
};

}  // namespace

bool parse(std::string_view text, Module& module) { return Parser(module).parse(text); }

}  // namespace hlslc::ir
