// The server's life cycle and its one loop. Messages are handled in order, and diagnostics when none is waiting.

#include "tools/lsp/protocol/server.h"

#include <algorithm>
#include <deque>

#include "driver/version.h"
#include "tools/lsp/protocol/channel.h"
#include "tools/lsp/protocol/publisher.h"

namespace hlslc::lsp {
namespace {

using namespace std::chrono_literals;

constexpr auto kPause = 150ms;        // after which the user is taken to have stopped typing
constexpr auto kDiskPeriod = 1000ms;  // between looks at the disk, since not every client watches it

// Ends work that nobody is waiting for, because a message has come.
struct Interruption {};

bool is_request(const Value& message) { return message.contains("id") && message.contains("method"); }

bool is_id(const Value& id) { return id.is_string() || id.is_number(); }

const Handler* find_handler(std::span<const Handler> handlers, std::string_view method) {
  const auto found = std::ranges::find(handlers, method, &Handler::method);
  return found == handlers.end() ? nullptr : &*found;
}

class Server {
 public:
  Server() {
    state_.notify = [this](std::string_view method, Value parameters) {
      send({{"method", method}, {"params", std::move(parameters)}});
    };
    state_.workspace.checkpoint = [this] { check_for_news(); };
  }

  int run() {
    for (auto patience = kPause; !has_exited_;) {
      receive(0ms);
      if (!queue_.empty()) {
        handle_next();
        patience = kPause;
      } else if (channel_.is_closed()) {
        break;
      } else if (!work(false) && !receive(patience)) {
        while (queue_.empty() && work(true)) receive(0ms);
        ask_for_refresh();
        patience = kDiskPeriod;
      }
    }
    return phase_ == Phase::ShutDown ? 0 : 1;
  }

 private:
  enum class Phase : uint8_t { New, Running, ShutDown };

  void send(Value message) {
    message["jsonrpc"] = "2.0";
    channel_.send(print_message(message));
  }

  void send_error(const Value& id, const RpcError& error) {
    send({{"id", id}, {"error", {{"code", error.code}, {"message", error.message}}}});
  }

  // Its answer is of no interest.
  void ask(std::string_view method, Value parameters = {}) {
    Value request{{"id", ++request_count_}, {"method", method}};
    if (!parameters.is_null()) request["params"] = std::move(parameters);
    send(std::move(request));
  }

  // Queues all that has come. Returns whether anything had.
  bool receive(std::chrono::milliseconds patience) {
    bool has_news = false;
    while (std::optional<std::string> body = channel_.receive(has_news ? 0ms : patience)) {
      has_news = true;
      Value message = parse_message(std::move(*body));
      if (member(message, {"method"}) == "$/cancelRequest") {
        cancel(member(message, {"params", "id"}));
      } else {
        queue_.push_back(std::move(message));
      }
    }
    return has_news || channel_.is_closed();
  }

  void cancel(const Value& id) {
    if (!is_id(id)) return;
    is_cancelled_ = is_cancelled_ || id == current_id_;
    const auto found = std::ranges::find_if(
        queue_, [&](const Value& message) { return is_request(message) && member(message, {"id"}) == id; });
    if (found == queue_.end()) return;
    send_error(id, {ErrorCode::RequestCancelled, "cancelled"});
    queue_.erase(found);
  }

  void check_for_news() {
    receive(0ms);
    if (is_cancelled_) throw RpcError{ErrorCode::RequestCancelled, "cancelled"};
    if (is_idle_work_ && !queue_.empty()) throw Interruption{};
  }

  // Returns whether there was any.
  bool work(bool is_idle) {
    if (phase_ != Phase::Running) return false;
    bool has_worked = true;
    try {
      state_.workspace.look_again(is_idle && !state_.watches_files && !state_.documents.open.empty());
      has_worked = publisher_.publish_urgent();
      is_idle_work_ = is_idle;
      has_worked = has_worked || (is_idle && publisher_.publish_rest());
    } catch (const Interruption&) {
      has_worked = true;
    } catch (const std::exception& error) {
      state_.notify("window/logMessage", {{"type", 1}, {"message", error.what()}});
      has_worked = false;
    }
    is_idle_work_ = false;
    return has_worked;
  }

  void ask_for_refresh() {
    if (!publisher_.take_need_for_refresh()) return;
    if (state_.refreshes_tokens) ask("workspace/semanticTokens/refresh");
    if (state_.refreshes_hints) ask("workspace/inlayHint/refresh");
  }

  void watch_files() {
    const Value watcher{{"globPattern", "**/*.{hlsl,hlsli,fx,fxh,usf,ush,h,inc,cfg,json,txt}"}};
    const Value registration{{"id", "files"},
                             {"method", "workspace/didChangeWatchedFiles"},
                             {"registerOptions", {{"watchers", Value::array({watcher})}}}};
    ask("client/registerCapability", {{"registrations", Value::array({registration})}});
  }

  Value answer(const std::string& method, const Value& parameters) {
    if (phase_ == Phase::ShutDown) throw RpcError{ErrorCode::InvalidRequest, "the server has been shut down"};
    if (method == "initialize") {
      if (phase_ != Phase::New) throw RpcError{ErrorCode::InvalidRequest, "the server has already been initialised"};
      read_initialisation(state_, parameters);
      phase_ = Phase::Running;
      return {{"capabilities", server_capabilities(state_)},
              {"serverInfo", {{"name", "hlslc"}, {"version", driver::version()}}}};
    }
    if (phase_ == Phase::New) throw RpcError{ErrorCode::ServerNotInitialized, "the server has not been initialised"};
    if (method == "shutdown") {
      phase_ = Phase::ShutDown;
      return {};
    }
    const Handler* handler = find_handler(request_handlers(), method);
    if (!handler) throw RpcError{ErrorCode::MethodNotFound, format_text("unknown method '{}'", method)};
    state_.workspace.look_again(!std::exchange(has_listed_, true));
    return handler->run(state_, parameters);
  }

  void take_note(const std::string& method, const Value& parameters) {
    has_exited_ = method == "exit";
    if (phase_ != Phase::Running) return;
    if (method == "initialized" && state_.watches_files) watch_files();
    if (const Handler* handler = find_handler(notification_handlers(), method)) handler->run(state_, parameters);
  }

  void handle(const Value& message) {
    if (message.is_discarded()) throw RpcError{ErrorCode::ParseError, "the message is not JSON"};
    const Value& method = member(message, {"method"});
    if (!method.is_string() || (is_request(message) && current_id_.is_null()))
      throw RpcError{ErrorCode::InvalidRequest, "expected a method's name, and a string or a number as any id"};
    const Value& parameters = member(message, {"params"});
    if (!is_request(message)) return take_note(as_string(method, ""), parameters);
    Value response{{"id", current_id_}};
    response["result"] = answer(as_string(method, ""), parameters);
    send(std::move(response));
  }

  void handle_next() {
    const Value message = std::move(queue_.front());
    queue_.pop_front();
    if (!message.contains("method") && (message.contains("result") || message.contains("error"))) return;
    if (is_id(member(message, {"id"}))) current_id_ = member(message, {"id"});
    std::optional<RpcError> failure;
    try {
      handle(message);
    } catch (const RpcError& error) {
      failure = error;
    } catch (const Refusal& refusal) {
      failure = {ErrorCode::RequestFailed, refusal.reason};
    } catch (const std::exception& error) {
      failure = {ErrorCode::InternalError, error.what()};
    }
    const bool is_notification = member(message, {"method"}).is_string() && !is_request(message);
    if (failure && is_notification) state_.notify("window/logMessage", {{"type", 1}, {"message", failure->message}});
    if (failure && !is_notification) send_error(current_id_, *failure);
    current_id_ = nullptr;
    is_cancelled_ = false;
  }

  Channel channel_;
  State state_;
  Publisher publisher_{state_};
  std::deque<Value> queue_;
  Phase phase_ = Phase::New;
  Value current_id_;
  int64_t request_count_ = 0;
  bool is_cancelled_ = false;
  bool is_idle_work_ = false;
  bool has_listed_ = false;
  bool has_exited_ = false;
};

}  // namespace

int serve() { return Server().run(); }

}  // namespace hlslc::lsp
