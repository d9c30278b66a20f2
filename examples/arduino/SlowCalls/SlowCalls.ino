// Reads a function_graph trace from the serial port, and prints each call that took over 10 us.
// The parser takes 2 KiB of RAM, so this needs a Mega or a 32-bit board, not an Uno.
#include <perfcore.hpp>

struct slow_calls : perfcore::handler_of<perfcore::duration, perfcore::problem> {
    void on_duration(const perfcore::duration& call) {
        if (call.nanoseconds().value_or(0) <= 10000) return;
        Serial.print(static_cast<unsigned long>(call.nanoseconds().value() / 1000));
        Serial.print(" us ");
        for (const char letter : call.name()) Serial.write(letter);
        Serial.println();
    }

    void on_problem(const perfcore::problem& problem) {
        Serial.print("problem on line ");
        Serial.println(static_cast<unsigned long>(problem.line()));
    }
};

slow_calls calls;
perfcore::parser<slow_calls, perfcore::small_config> parser(calls);

void setup() {
    Serial.begin(115200);
    Serial.println("perfcore " PERFCORE_VERSION_STRING);
}

void loop() {
    if (Serial.available() == 0) return;
    const char received = static_cast<char>(Serial.read());
    parser.feed(&received, 1);
}
