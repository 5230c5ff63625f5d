// The names that fit at a position.

#include <algorithm>
#include <unordered_set>

#include "frontend/check/builtin.h"
#include "frontend/queries.h"
#include "frontend/query/entity_text.h"
#include "frontend/query/intrinsic_text.h"
#include "frontend/query/skimmer.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

using Rank = Completion::Rank;

// Keeps the first of each name, so inner scopes must come first.
class CompletionList {
 public:
  CompletionList(Context& context, const Queries::WordFilter& is_wanted) : context_(context), is_wanted_(is_wanted) {}

  std::vector<Completion> take() { return std::move(items_); }

  Completion* add(std::string_view name, NameKind kind, Rank rank) {
    if (name.empty() || !std::ranges::all_of(name, is_word_character) || !is_wanted_(name) ||
        !names_.emplace(name).second)
      return nullptr;
    return &items_.emplace_back(Completion{std::string(name), kind, rank});
  }

  // Those of the scope that pass the test.
  template <typename Test>
  void add_declared(const Scope* scope, bool outwards, Test test) {
    std::vector<Workspace::Binding> bindings = context_.scopes.visible(scope, outwards);
    std::ranges::reverse(bindings);
    for (const Workspace::Binding& binding : bindings) {
      const std::string_view name = context_.text(binding.name);
      if (!test(*binding.entity)) continue;
      const NameKind kind = kind_of(*binding.entity);
      const Variable* variable = entity_as<Variable>(binding.entity);
      const Rank rank = variable && is_local(*variable)                       ? Rank::Local
                        : kind == NameKind::Field || kind == NameKind::Method ? Rank::Member
                        : binding.entity->location                            ? Rank::Global
                                                                              : Rank::Builtin;
      if (Completion* item = add(name, kind, rank)) item->detail = type_text(context_, *binding.entity);
    }
  }

  // Methods of the object, or else functions whose names start with the prefix.
  void add_intrinsics(const Type* object, std::string_view prefix) {
    for (const std::span<const Intrinsic> table : intrinsic_tables()) {
      for (const Intrinsic& row : table) {
        if (object ? !row.owners || !is_method_of(row, object->object) : row.owners != 0) continue;
        Completion* item = add(unqualified(row.name, prefix), NameKind::Intrinsic, Rank::Builtin);
        if (!item) continue;
        CallSignature signature = signature_of(context_, row, object);
        item->detail = std::move(signature.text);
        item->summary = signature.summary;
      }
    }
  }

  void add_builtins(std::string_view prefix) {
    add_intrinsics(nullptr, prefix);
    for (const NamedConstant& constant : builtin_constants())
      add(unqualified(constant.name, prefix), NameKind::Constant, Rank::Builtin);
    for (const std::string_view word : builtin_words()) {
      const WordMeaning meaning = meaning_of(word);
      if (meaning.is(Keyword::Reserved)) continue;
      add(unqualified(word, prefix), meaning.is_type() ? NameKind::BuiltinType : NameKind::Keyword, Rank::Builtin);
      if (meaning.word_class != WordClass::Numeric || !prefix.empty()) continue;
      for (const std::string_view shape : {"2", "3", "4", "2x2", "3x3", "3x4", "4x3", "4x4"}) {
        const std::string shaped = std::string(word).append(shape);
        if (meaning_of(shaped).is_type()) add(shaped, NameKind::BuiltinType, Rank::Builtin);
      }
    }
  }

  // Each single lane, each prefix of the lanes, and each way to go on from what is typed.
  void add_swizzles(const Type* type, std::string_view typed) {
    const auto add_swizzle = [&](const std::string& name, size_t lanes) {
      if (Completion* item = add(name, NameKind::Swizzle, Rank::Member))
        item->detail = context_.text(context_.types.scalar_or_vector(type->scalar, static_cast<uint32_t>(lanes)));
    };
    for (uint32_t cell = 0; type->is(TypeKind::Matrix) && cell < type->components(); ++cell) {
      add_swizzle(format_text("_m{}{}", cell / type->columns, cell % type->columns), 1);
      add_swizzle(format_text("_{}{}", cell / type->columns + 1, cell % type->columns + 1), 1);
    }
    if (type->is(TypeKind::Matrix) || type->is_long_vector()) return;
    for (const std::string_view family : {"xyzw", "rgba"}) {
      const std::string_view lanes = family.substr(0, type->columns);
      if (typed.size() > 4 || typed.find_first_not_of(lanes) != typed.npos) continue;
      add_swizzle(std::string(typed), std::max<size_t>(typed.size(), 1));
      for (size_t i = 0; i < lanes.size() && typed.size() < 4; ++i)
        add_swizzle(std::string(typed) + lanes[i], typed.size() + 1);
      for (size_t count = 2; count <= lanes.size(); ++count) {
        if (lanes.starts_with(typed)) add_swizzle(std::string(lanes.substr(0, count)), count);
      }
    }
  }

 private:
  // Empty if the name is of another namespace.
  static std::string_view unqualified(std::string_view name, std::string_view prefix) {
    const bool fits = name.starts_with(prefix) && name.find(':', prefix.size()) == name.npos;
    return fits ? name.substr(prefix.size()) : std::string_view();
  }

  Context& context_;
  const Queries::WordFilter& is_wanted_;
  std::unordered_set<std::string> names_;
  std::vector<Completion> items_;
};

// What an object has that is no row in a table of intrinsics.
void add_special_members(CompletionList& list, const Type* type) {
  const ObjectInfo& info = info_of(type->object);
  if (type->is(ObjectKind::BufferPointer) || info.form == ObjectInfo::Form::Record)
    list.add("Get", NameKind::Intrinsic, Rank::Builtin);
  if (type->is_patch()) list.add("Length", NameKind::Field, Rank::Builtin);
  const ir::ResourceInfo image = info.resource;
  if (!info.is_resource || image.kind != ir::ResourceKind::Image || image.dimension == ir::ImageDimension::Cube ||
      image.dimension == ir::ImageDimension::Buffer || image.dimension == ir::ImageDimension::Subpass)
    return;
  if (image.multisampled || !image.writable)
    list.add(image.multisampled ? "sample" : "mips", NameKind::Field, Rank::Builtin);
}

}  // namespace

std::vector<Completion> Queries::names_usable_at(FilePosition position, const WordFilter& is_wanted) const {
  const std::vector<SourceLocation> locations = sources_.locations_at(position);
  if (!context_ || locations.empty()) return {};
  const auto is_earlier = [&](SourceLocation location) { return sources_.is_before(location, locations[0]); };
  const auto next = std::partition_point(tokens_.begin(), tokens_.end() - 1,
                                         [&](const Token& token) { return is_earlier(token.location); });
  Skimmer skimmer(*context_, mentions_);
  skimmer.move_to(static_cast<uint32_t>(next - tokens_.begin()));
  CompletionList list(*context_, is_wanted);
  list.add_declared(context_->at.scope, true, [&](const Entity& entity) {
    const NameKind kind = kind_of(entity);
    return kind == NameKind::Field || kind == NameKind::Method || is_earlier(entity.location);
  });
  for (const PreprocessorTrace::MacroName& macro :
       trace_ ? trace_->macro_names : std::span<const PreprocessorTrace::MacroName>()) {
    if (macro.range.first != macro.definition || !is_earlier(macro.definition)) continue;
    const std::string_view name = symbols_.text(macro.name);
    list.add(name, NameKind::Macro, name.starts_with("__") ? Rank::Builtin : Rank::Global);
  }
  list.add_builtins({});
  for (const std::string_view heap : {"ResourceDescriptorHeap", "SamplerDescriptorHeap"})
    list.add(heap, NameKind::Variable, Rank::Builtin);
  return list.take();
}

std::vector<Completion> Queries::members_after(FilePosition position, std::string_view typed,
                                               const WordFilter& is_wanted) const {
  const std::optional<uint32_t> token = token_at(position);
  if (!token) return {};
  Skimmer skimmer(*context_, mentions_);
  skimmer.move_to(*token);
  CompletionList list(*context_, is_wanted);
  if (tokens_[*token].kind == TokenKind::ColonColon) {
    const Scope* scope = skimmer.scope_before(*token);
    if (scope) list.add_declared(scope, false, [](const Entity&) { return true; });
    if (scope && !scope->builtin_prefix.empty()) list.add_builtins(scope->builtin_prefix);
    return list.take();
  }
  const Type* type = skimmer.type_before(*token);
  if (type->is_numeric()) {
    list.add_swizzles(type, typed);
  } else if (type->is(TypeKind::Struct)) {
    list.add_declared(type->record->members, false, [](const Entity& entity) {
      const NameKind kind = kind_of(entity);
      return kind != NameKind::Struct && kind != NameKind::Enum && kind != NameKind::Alias;
    });
  } else if (type->is(TypeKind::Object)) {
    list.add_intrinsics(type, {});
    add_special_members(list, type);
  }
  return list.take();
}

}  // namespace hlslc::frontend
