#include "driver/message.h"
#include "driver/version.h"
#include "support/json.h"
#include "support/messages/table.h"
#include "support/path.h"
#include "support/text.h"

namespace hlslc::driver {
namespace {

std::string uri_of(std::string_view path) {
  const bool absolute = is_absolute_path(path);
  std::string uri = !absolute ? "" : path[1] == ':' ? "file:///" : "file://";
  for (const char c : path) {
    if (c == '\\') {
      uri += '/';
    } else if (is_word_character(c) || c == '/' || c == '.' || c == '-' || (c == ':' && absolute)) {
      uri += c;
    } else {
      uri += format_text("%{:02X}", static_cast<uint8_t>(c));
    }
  }
  return uri;
}

// SARIF counts characters where a message counts bytes.
uint32_t character_column(const Message& message, uint32_t column) {
  const std::string_view before = std::string_view(message.excerpt).substr(0, column - message.excerpt_column);
  return column -
         static_cast<uint32_t>(std::count_if(before.begin(), before.end(), [](char c) { return (c & 0xC0) == 0x80; }));
}

Json location_of(const Message& message) {
  Json location = Json::object();
  if (message.file.empty()) return location;
  Json& physical = location["physicalLocation"];
  physical["artifactLocation"]["uri"] = uri_of(message.file);
  Json& region = physical["region"];
  region["startLine"] = std::max(message.line, 1U);
  if (message.column == 0) return location;
  region["startColumn"] = character_column(message, message.column);
  region["endColumn"] = character_column(message, message.end_column);
  return location;
}

// Null unless the fix is on the message's line, the only one whose characters can be counted.
Json fix_of(const Message& message) {
  Json change;
  change["artifactLocation"]["uri"] = uri_of(message.file);
  for (const Replacement& edit : message.fix) {
    if (edit.line != message.line || edit.end_line != message.line || edit.column < message.excerpt_column) return {};
    Json replacement;
    replacement["deletedRegion"] = {{"startLine", edit.line},
                                    {"startColumn", character_column(message, edit.column)},
                                    {"endColumn", character_column(message, edit.end_column)}};
    replacement["insertedContent"]["text"] = edit.text;
    change["replacements"].push_back(std::move(replacement));
  }
  Json fix;
  if (!message.fix.empty()) fix["artifactChanges"].push_back(std::move(change));
  return fix;
}

// Describes the rows that the results name.
Json rules_of(const Json& results) {
  Json rules = Json::array();
  for (const MessageRow& row : all_message_rows()) {
    const std::string id(row.id);
    if (std::none_of(results.begin(), results.end(), [&](const Json& result) { return result["ruleId"] == id; }))
      continue;
    Json rule;
    rule["id"] = id;
    rule["defaultConfiguration"]["level"] = row.level == MessageLevel::Error  ? "error"
                                            : row.level == MessageLevel::Note ? "note"
                                                                              : "warning";
    if (!row.group.empty()) rule["properties"]["flag"] = format_text("-W{}", row.group);
    rules.push_back(std::move(rule));
  }
  return rules;
}

}  // namespace

std::string format_sarif(std::span<const Message> messages) {
  Json results = Json::array();
  for (const Message& message : messages) {
    if (message.severity == Severity::Note && !results.empty()) {
      Json& related = results.back()["relatedLocations"];
      Json location = location_of(message);
      location["id"] = related.size();
      location["message"]["text"] = message.text;
      related.push_back(std::move(location));
      continue;
    }
    Json result;
    result["ruleId"] = message.id;
    result["level"] = message.severity == Severity::Error ? "error" : "warning";
    result["message"]["text"] = message.text;
    if (!message.file.empty()) result["locations"].push_back(location_of(message));
    if (Json fix = fix_of(message); !fix.is_null()) result["fixes"].push_back(std::move(fix));
    results.push_back(std::move(result));
  }
  Json run;
  run["tool"]["driver"]["name"] = "hlslc";
  run["tool"]["driver"]["version"] = version();
  run["tool"]["driver"]["rules"] = rules_of(results);
  run["columnKind"] = "unicodeCodePoints";
  run["results"] = std::move(results);
  Json log;
  log["version"] = "2.1.0";
  log["runs"].push_back(std::move(run));
  return json_text(log);
}

}  // namespace hlslc::driver
