// perfcore events: one JSON object for each callback.
#include <set>

#include "commands/commands.hpp"
#include "readers/input.hpp"
#include "render/json.hpp"

namespace perfcore_tool {
namespace {

bool has_own_key(perfcore::column_role role) {
    return role == perfcore::column_role::comm || role == perfcore::column_role::dso ||
           role == perfcore::column_role::symbol;
}

/// As a string, because many readers of JSON round integers above 2^53.
void add_hex(json_object& object, std::string_view key, perfcore::maybe<uint64_t> value) {
    if (value.has_value()) object.string(key, hex_text(value.value()));
}

void add_reason(json_object& object, perfcore::reason why) {
    if (why != perfcore::reason::none) object.string("reason", perfcore::name_of(why));
}

class event_printer final : public listener {
public:
    explicit event_printer(console& io) : io_(io) {}

    void on_section(const perfcore::section& event) override {
        json_object object = begin("section");
        object.string("format", perfcore::name_of(event.format()))
            .string("printer", perfcore::name_of(event.printer()))
            .text("name", event.name())
            .number("period", event.period())
            .number("samples", event.samples())
            .flag("samples_are_rounded", event.samples_are_rounded())
            .number("lost", event.lost());
        for (size_t i = 0; i < event.column_count(); ++i) {
            std::string& out = i == 0 ? object.key("columns") += '[' : io_.buffer() += ',';
            append_json_string(out, event.column_at(i).title());
            if (i + 1 == event.column_count()) out += ']';
        }
        end(object, event.line());
    }

    void on_symbol(const perfcore::symbol& event) override {
        json_object object = begin("symbol");
        object.text("name", event.name())
            .flag("name_is_cut", event.name_is_cut())
            .text("comm", event.comm())
            .text("dso", event.dso());
        if (event.level().has_value()) object.string("level", std::string(1, event.level().value()));
        add_hex(object, "address", event.address());
        object.number("tid", event.tid())
            .number("children", event.children())
            .number("self", event.self())
            .number("baseline", event.baseline())
            .number("delta", event.delta())
            .number("samples", event.samples())
            .number("period", event.period())
            .flag("is_subtotal", event.is_subtotal());
        if (event.value().has_value()) {
            const perfcore::decimal value = event.value().value();
            append_scaled(object.key("value"), value.digits(), value.decimals());
        }
        object.text("unit", event.unit())
            .number("cpu", event.cpu())
            .number("time_ns", event.time_ns())
            .number("ns", event.nanoseconds())
            .number("self_ns", event.self_nanoseconds());
        if (event.depth() != 0 || event.is_subtotal()) object.number("depth", event.depth());
        add_cells(json_object(object.key("cells")), event);
        end(object, event.line());
    }

    void on_sample(const perfcore::sample& event) override {
        json_object object = begin("sample");
        object.text("name", event.name());
        add_context(object, event);
        object.number("tid", event.tid())
            .number("tgid", event.tgid())
            .number("period", event.period())
            .text("payload", event.payload());
        add_reason(object, event.reason());
        object.text("heading", event.heading());
        end(object, event.line());
    }

    void on_frame(const perfcore::frame& event) override {
        json_object object = begin("frame");
        add_call(object, event);
        object.string("kind", perfcore::name_of(event.kind()))
            .number("percent", event.percent())
            .number("count", event.count());
        add_hex(object, "address", event.address());
        add_hex(object, "offset", event.offset());
        object.flag("inlined", event.inlined())
            .flag("unreliable", event.unreliable())
            .text("source", event.source())
            .text("arguments", event.arguments())
            .text("caller", event.caller());
        end(object, event.line());
    }

    void on_stack_end(const perfcore::stack_end& event) override {
        auto object = begin("stack_end");
        object.number("period", event.period());
        const perfcore::decimal weight = event.weight().value();
        if (weight.decimals() != 0) append_scaled(object.key("weight"), weight.digits(), weight.decimals());
        end(object.text("comm", event.comm()), event.line());
    }

    void on_duration(const perfcore::duration& event) override {
        json_object object = begin("duration");
        add_call(object, event);
        object.number("ns", event.nanoseconds())
            .number("self_ns", event.self_nanoseconds())
            .text("retval", event.retval())
            .flag("is_leaf", event.is_leaf())
            .flag("is_matched", event.is_matched());
        end(object, event.line());
    }

    void on_note(const perfcore::note& event) override {
        json_object object = begin("note");
        object.string("kind", perfcore::name_of(event.kind())).text("text", event.text()).number("lost", event.lost());
        add_reason(object, event.reason());
        add_context(object, event);
        end(object, event.line());
    }

    void on_problem(const perfcore::problem& event) override {
        json_object object = begin("problem");
        object.string("code", perfcore::name_of(event.code()))
            .string("message", event.message())
            .number("offset", event.offset());
        end(object, event.line());
    }

private:
    json_object begin(std::string_view kind) { return json_object(io_.buffer()).string("event", kind); }
    void end(json_object object, uint64_t line) {
        object.number("line", line).close();
        io_.print("\n");
    }

    template <class Event>
    static void add_context(json_object& object, const Event& event) {
        object.text("comm", event.comm())
            .number("pid", event.pid())
            .number("cpu", event.cpu())
            .number("time_ns", event.time_ns());
    }

    template <class Event>
    static void add_call(json_object& object, const Event& event) {
        object.text("name", event.name())
            .flag("name_is_cut", event.name_is_cut())
            .number("depth", event.depth())
            .text("dso", event.dso());
        add_context(object, event);
        object.number("task", event.task()).number("track", event.track());
    }

    void add_cells(json_object cells, const perfcore::symbol& row) {
        name_cells(row);
        for (size_t i = 0; i < row.column_count(); ++i) {
            const perfcore::column cell = row.column_at(i);
            if (has_own_key(cell.role()) || !cell.value().has_value()) continue;
            append_json_string(cells.untrusted_key(cell_keys_[i]), cell.value());
        }
        cells.close();
    }

    /// A title that comes again becomes `Period (2)`.
    void name_cells(const perfcore::symbol& row) {
        bool is_current = titles_.size() == row.column_count();
        for (size_t i = 0; is_current && i < titles_.size(); ++i) {
            is_current = titles_[i] == std::string_view(row.column_at(i).title());
        }
        if (is_current) return;

        titles_.clear();
        cell_keys_.clear();
        std::set<std::string> taken;
        for (size_t i = 0; i < row.column_count(); ++i) {
            const std::string_view title = row.column_at(i).title();
            std::string key(title);
            for (unsigned copy = 2; !taken.insert(printable(key)).second; ++copy) {
                key.assign(title).append(" (").append(std::to_string(copy)).append(")");
            }
            titles_.emplace_back(title);
            cell_keys_.push_back(std::move(key));
        }
    }

    console& io_;
    std::vector<std::string> titles_;
    std::vector<std::string> cell_keys_;
};

}  // namespace

void print_events(const options& given, console& io) {
    event_printer printer(io);
    read_input(given.files.front(), given.reading, io, printer, quiet_log::flush);
}

}  // namespace perfcore_tool
