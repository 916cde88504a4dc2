#pragma once

// A scene's controls, in immediate mode: the scene lists them anew each time, and the call for the control
// that the player has just used changes its variable and returns true. The list goes to page/panel.js as
// JSON. A control that is given a `field` also writes the line of C++ that sets it.

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace playground {

class Panel {
public:
    using Text = std::string_view;

    /// What the player did: the control's place in the list, and its new value.
    struct Edit {
        int control = 0;
        double value = 0;
    };

    struct Range {
        double low = 0;
        double high = 1;
        double step = 0.01;
    };

    explicit Panel(std::optional<Edit> edit = {}) : edit_(edit) {}

    /// The controls that follow lie over the picture, up to the first heading.
    void toolbar() { add("toolbar", ""); }
    void heading(Text label) { add("heading", label); }
    void note(Text text) { add("note", text); }
    /// Says what a key or a move of the pointer does.
    void help(Text input, Text effect) { add("help", input, entry("text", effect)); }
    void readout(Text label, Text text) { add("readout", label, entry("text", text)); }

    /// `key` works it too, and is written as "G" or "Shift+G".
    bool button(Text label, Text key = {}) { return add("button", label, entry("key", key)); }

    bool toggle(Text label, bool& value, Text key = {}) {
        const bool is_edited = take(value);
        add("toggle", label, entry("value", value ? 1 : 0) + entry("key", key));
        return is_edited;
    }

    bool slider(Text label, float& value, const Range& range, Text field = {});
    bool slider(Text label, int& value, const Range& range, Text field = {});

    /// `names` are those of the enumerators in order, and `type` is that of the enumeration.
    template <class Enum>
    bool choice(Text label, Enum& value, std::initializer_list<Text> names, Text field = {}, Text type = {}) {
        auto index = static_cast<std::size_t>(value);
        const bool is_edited = choose(label, index, names);
        value = static_cast<Enum>(index);
        assign(field, std::string(type) + "::" + std::string(names.begin()[index]));
        return is_edited;
    }

    /// Adds a line to the C++ that the page offers.
    void code(Text line) { code_.append(line).append("\n"); }

    [[nodiscard]] std::string json() const;

private:
    static std::string entry(Text name, Text text);
    static std::string entry(Text name, double number);

    /// Whether the control that is added next is the edited one.
    [[nodiscard]] bool is_next_edited() const { return edit_ && edit_->control == count_; }

    template <class Number>
    bool take(Number& value) const {
        if (is_next_edited()) value = static_cast<Number>(edit_->value);
        return is_next_edited();
    }

    bool add(Text kind, Text label, const std::string& entries = {});
    bool add_slider(Text label, double value, const Range& range);
    bool choose(Text label, std::size_t& index, std::initializer_list<Text> names);
    void assign(Text field, const std::string& value);

    std::optional<Edit> edit_;
    int count_ = 0;
    std::string controls_;
    std::string code_;
};

} // namespace playground
