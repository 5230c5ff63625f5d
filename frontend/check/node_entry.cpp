#include <algorithm>

#include "frontend/check/annotation.h"
#include "frontend/check/node.h"
#include "frontend/intrinsics/intrinsic.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

// In the order of Stage.
struct Launch {
  std::string_view name;
  ObjectSet inputs;
};

constexpr Launch kLaunches[] = {
    {"broadcasting", objects(ObjectKind::DispatchInput, ObjectKind::RWDispatchInput)},
    {"coalescing", objects(ObjectKind::GroupInput, ObjectKind::RWGroupInput, ObjectKind::EmptyNodeInput)},
    {"thread", objects(ObjectKind::ThreadInput, ObjectKind::RWThreadInput)},
};

constexpr int64_t kLongestGridSide = 65535;
constexpr int64_t kLargestGrid = (1 << 24) - 1;
constexpr int64_t kDeepestRecursion = 32;

bool is_node_output(const Type* type) {
  return type->is_of_node() && info_of(type->object).resource.kind == ir::ResourceKind::NodeOutput;
}

class NodeChecker {
 public:
  NodeChecker(Context& context, const Function& function, Stage stage)
      : context_(context),
        function_(function),
        stage_(stage),
        launch_(kLaunches[static_cast<int>(stage) - static_cast<int>(Stage::BroadcastingNode)]) {}

  void run() {
    if (!context_.options.profile.at_least(6, 8)) context_.error(find(Kind::Shader)->location, msg::node_needs_model);
    if (!function_.result->is(TypeKind::Void) && !function_.result->is_error())
      context_.error(function_.location, msg::node_result);
    for (const Variable* parameter : function_.parameters) check_parameter(*parameter);
    check_threads();
    check_launch_size();
    if (const ir::Attribute* depth = find(Kind::NodeMaxRecursionDepth)) check_range(*depth, 0, kDeepestRecursion);
  }

 private:
  using Kind = ir::AttributeKind;

  const ir::Attribute* find(Kind kind) const { return function_.annotations->find(kind); }

  bool check_range(const ir::Attribute& attribute, int64_t least, int64_t most) const {
    for (const ir::AttributeArgument& argument : attribute.arguments) {
      if (argument.integer >= least && argument.integer <= most) continue;
      context_.error(attribute.location,
                     msg::node_attribute_range(attribute_name(attribute.kind), least, most, argument.integer));
      return false;
    }
    return true;
  }

  void check_threads() const {
    const ir::Attribute* threads = find(Kind::NumThreads);
    const auto is_one = [](const ir::AttributeArgument& side) { return side.integer == 1; };
    if (stage_ == Stage::ThreadNode && threads && !std::ranges::all_of(threads->arguments, is_one))
      context_.error(threads->location, msg::thread_node_size);
  }

  void check_launch_size() const {
    const ir::Attribute* fixed = find(Kind::NodeDispatchGrid);
    const ir::Attribute* most = find(Kind::NodeMaxDispatchGrid);
    const ir::Attribute* grid = most ? most : fixed;
    if (stage_ != Stage::BroadcastingNode) {
      if (grid) context_.error(grid->location, msg::dispatch_grid_misplaced);
      return;
    }
    if (!fixed == !most) {
      context_.error(grid ? grid->location : function_.location, msg::dispatch_grid_choice);
      return;
    }
    const std::span<const ir::AttributeArgument> sides = grid->arguments;
    if (check_range(*grid, 1, kLongestGridSide) &&
        sides[0].integer * sides[1].integer * sides[2].integer > kLargestGrid) {
      context_.error(grid->location, msg::dispatch_grid_size(kLargestGrid));
    }
    const Type* record = input_ ? input_->type->element.type : nullptr;
    if (most && !has_broken_parameter_ && !(record && has_dispatch_grid(context_, record))) {
      context_.error(function_.location, msg::dispatch_grid_missing);
    }
  }

  void check_parameter(const Variable& parameter) {
    const Type* type = parameter.type.type;
    if (type->is_error()) {
      has_broken_parameter_ = true;
      return;
    }
    if (!type->is_of_node() && holds(type, &Type::is_of_node)) {
      context_.error(parameter.location, msg::node_port_in_aggregate);
    } else if (type->is_of_node() && !is_node_output(type)) {
      check_input(parameter);
    }
    for (const ir::Attribute& attribute : parameter.annotations->attributes) {
      if (attribute.kind < Kind::NodeId || attribute.kind > Kind::NodeArraySize) continue;
      if (suits(attribute.kind, type)) {
        check_limit(parameter, attribute);
      } else {
        context_.error(attribute.location,
                       msg::node_attribute_misplaced(attribute_name(attribute.kind), context_.text(type)));
      }
    }
  }

  void check_input(const Variable& parameter) {
    const Type* type = parameter.type.type;
    if (!(launch_.inputs & objects(type->object))) {
      context_.error(parameter.location, msg::node_input_kind(launch_.name, context_.text(type)));
    } else if (input_) {
      context_.error(parameter.location, msg::second_node_input);
    } else if (type->element.type && type->element->record->annotations->find(Kind::NodeTrackSharing) &&
               !type->is(ObjectKind::RWDispatchInput)) {
      context_.error(parameter.location, msg::tracked_record_input);
    }
    if (!input_) input_ = &parameter;
  }

  bool suits(Kind kind, const Type* type) const {
    if (kind == Kind::NodeArraySize || kind == Kind::UnboundedSparseNodes)
      return type->is(ObjectKind::NodeOutputArray) || type->is(ObjectKind::EmptyNodeOutputArray);
    return is_node_output(type) || (kind == Kind::MaxRecords && type->is_of_node() && stage_ == Stage::CoalescingNode);
  }

  void check_limit(const Variable& parameter, const ir::Attribute& attribute) const {
    const Annotations& annotations = *parameter.annotations;
    if (attribute.kind == Kind::MaxRecords) check_range(attribute, 0, UINT32_MAX);
    if (attribute.kind == Kind::NodeArraySize && annotations.find(Kind::UnboundedSparseNodes) &&
        static_cast<uint32_t>(attribute.arguments[0].integer) != UINT32_MAX) {
      context_.error(attribute.location, msg::unbounded_nodes_size);
    }
    if (attribute.kind != Kind::MaxRecordsSharedWith) return;
    const auto other = std::ranges::find(function_.parameters, attribute.arguments[0].text, &Variable::name);
    if (annotations.find(Kind::MaxRecords)) {
      context_.error(attribute.location, msg::two_record_limits);
    } else if (other == function_.parameters.end() || (*other)->annotations->find(Kind::MaxRecordsSharedWith) ||
               !(is_node_output((*other)->type.type) || (*other)->type->is_error())) {
      context_.error(attribute.location, msg::shared_limit_owner);
    }
  }

  Context& context_;
  const Function& function_;
  Stage stage_;
  const Launch& launch_;
  const Variable* input_ = nullptr;
  bool has_broken_parameter_ = false;
};

}  // namespace

Stage launch_of(Context& context, const Function& function) {
  const ir::Attribute* attribute = function.annotations->find(ir::AttributeKind::NodeLaunch);
  if (!attribute) return Stage::BroadcastingNode;
  const std::string_view name = context.text(attribute->arguments[0].text);
  const auto* launch = std::ranges::find(kLaunches, name, &Launch::name);
  if (launch != std::end(kLaunches))
    return static_cast<Stage>(static_cast<int>(Stage::BroadcastingNode) + (launch - kLaunches));
  context.error(attribute->location, msg::unknown_node_launch(name));
  return Stage::BroadcastingNode;
}

void check_node_attributes(Context& context, const Function& function, Stage stage) {
  if (is_node(stage)) return NodeChecker(context, function, stage).run();
  for (const ir::Attribute& attribute : function.annotations->attributes) {
    if (attribute.kind >= ir::AttributeKind::NodeLaunch && attribute.kind <= ir::AttributeKind::NodeId)
      context.error(attribute.location, msg::node_attribute_on_other_stage(attribute_name(attribute.kind)));
  }
}

}  // namespace hlslc::frontend
