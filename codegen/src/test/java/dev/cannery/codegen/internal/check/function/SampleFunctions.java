package dev.cannery.codegen.internal.check.function;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.function.FunctionLibrary;
import dev.cannery.api.function.NamedFunction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plugin's functions, as the tests' classpath offers them. */
@AutoService(FunctionLibrary.class)
public final class SampleFunctions implements FunctionLibrary {
    @NamedFunction(name = "maskTail", doc = "Hides all but the first characters.")
    public static String mask(String text, int kept) {
        if (kept > text.length()) {
            throw new BadRowException("expected a longer text", text);
        }
        return text.substring(0, kept) + "*".repeat(text.length() - kept);
    }

    @NamedFunction(name = "words_of")
    public static @Nullable List<String> words(@Nullable String text, LocalDate day) {
        return text == null ? List.of(day.toString()) : text.isBlank() ? null : List.of(text.split(" "));
    }

    @NamedFunction(name = "third_of")
    public static BigDecimal third(long whole) {
        return BigDecimal.valueOf(whole).divide(BigDecimal.valueOf(3), MathContext.DECIMAL128);
    }

    @NamedFunction(name = "lucky", deterministic = false)
    public static boolean lucky() {
        return Math.random() < 0.5;
    }
}
