package dev.cannery.js.internal;

import dev.cannery.internal.function.js.Arithmetic;
import dev.cannery.internal.function.js.MathFunctions;
import dev.cannery.internal.function.js.StringMethods;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/** Replaces those of the engine's built-ins that differ from Node's, by what compiled scripts do. */
final class BuiltIns {
    private static final Map<String, DoubleUnaryOperator> MATH = Map.of(
            "exp",
            MathFunctions::exp,
            "log",
            MathFunctions::log,
            "log10",
            MathFunctions::log10,
            "sin",
            MathFunctions::sin,
            "cos",
            MathFunctions::cos,
            "tan",
            MathFunctions::tan);

    /** Java's functions stay inside these closures, so no script gets hold of one. */
    private static final Source INSTALLERS = Source.create("js", """
            'use strict';
            [(name, f) => { Math[name] = x => f(+x); }, (pow, lower) => {
              Math.pow = (x, y) => pow(+x, +y);
              const power = (x, y) => typeof x === 'bigint' || typeof y === 'bigint' ? x ** y : pow(+x, +y);
              power.at = owner => key => { const x = owner[key]; return y => owner[key] = power(x, y); };
              Object.defineProperty(globalThis, '%s', {value: power});
              const concat = String.prototype.concat; // It copies its receiver, which + does not.
              String.prototype.concat = function (...parts) {
                return typeof this === 'string' ? this + concat.apply('', parts) : concat.apply(this, parts);
              };
              const own = String.prototype.toLowerCase;
              String.prototype.toLowerCase = function toLowerCase() {
                return typeof this === 'string' && this.includes('\\u03A3') ? lower(this) : own.call(this);
              };
            }]
            """.formatted(Arithmetic.POWER));

    private BuiltIns() {}

    static void install(Context context) {
        Value installers = context.eval(INSTALLERS);
        MATH.forEach((name, function) -> installers.getArrayElement(0).execute(name, (ProxyExecutable)
                given -> function.applyAsDouble(given[0].asDouble())));
        ProxyExecutable pow = given -> MathFunctions.pow(given[0].asDouble(), given[1].asDouble());
        ProxyExecutable lower = given -> StringMethods.toLowerCase(given[0].asString());
        installers.getArrayElement(1).execute(pow, lower);
    }
}
