package dev.cannery.internal.function.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.function.NamedFunction;
import dev.cannery.api.plan.Doc;
import dev.cannery.internal.function.CodePoints;
import dev.cannery.internal.function.Once;
import dev.cannery.internal.function.Scratch;
import dev.cannery.internal.function.Total;
import dev.cannery.internal.value.Base64Text;
import dev.cannery.internal.value.TextBuilder;
import dev.cannery.internal.value.Unicode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Turns text and bytes into codes and back. What cannot be turned exactly is a bad row. */
@Doc("Encodings")
public final class Encodings {
    private static final int DIGITS_PER_UNIT = 4;

    private Encodings() {}

    @NamedFunction(name = "ascii", doc = "The code point of the first character, or null if there is none.")
    @Examples({"ASCII('Hi') => 72", "ASCII('') => null"})
    public static void ascii(TextCell text, @Nullable IntegerCell result) {
        requireNonNull(result).clear();
        if (text.length() > 0) {
            result.set(Unicode.codePointAt(text.array(), text.offset()));
        }
    }

    @NamedFunction(
            name = {"chr", "char"},
            doc = "The character with this code point.")
    @Examples({"CHAR(65) => 'A'", "CHR(128512) => '😀'"})
    public static void chr(long code, TextCell result, @Scratch TextBuilder out) {
        if (code < 0 || code > Character.MAX_CODE_POINT || Character.getType((int) code) == Character.SURROGATE) {
            throw new BadRowException("expected the code point of a character", code);
        }
        out.begin().appendCodePoint((int) code).finish(result);
    }

    @NamedFunction(name = "rawtohex", doc = "Two hex digits for each byte, or four for each UTF-16 unit of a text.")
    @Examples({"RAWTOHEX('Hi') => '00480069'", "RAWTOHEX(X'0AFF') => '0aff'"})
    @Total
    public static void rawToHex(TextCell value, TextCell result, @Scratch TextBuilder scratch) {
        Buffer units = scratch.begin().buffer();
        for (int at = value.offset(); at < CodePoints.end(value); at += Unicode.width(value.array()[at])) {
            int point = Unicode.codePointAt(value.array(), at);
            if (Character.isSupplementaryCodePoint(point)) {
                units.appendBigEndian(Character.highSurrogate(point), Character.BYTES);
                point = Character.lowSurrogate(point);
            }
            units.appendBigEndian(point, Character.BYTES);
        }
        Hex.write(units.array(), 0, units.length(), result);
    }

    @Total
    public static void rawToHex(BytesCell value, TextCell result) {
        Hex.write(value.array(), value.offset(), value.length(), result);
    }

    @NamedFunction(name = "hextoraw", doc = "The text for which `RAWTOHEX` gives these digits.")
    @Examples("HEXTORAW('00480069') => 'Hi'")
    public static void hexToRaw(TextCell digits, TextCell result, @Scratch TextBuilder out) {
        out.begin();
        for (int at = 0; at < digits.length(); ) {
            int point = unit(digits, at);
            at += DIGITS_PER_UNIT;
            if (point >= 0 && Character.isSurrogate((char) point)) {
                char low = (char) Math.max(unit(digits, at), 0);
                at += DIGITS_PER_UNIT;
                point = Character.isSurrogatePair((char) point, low) ? Character.toCodePoint((char) point, low) : -1;
            }
            if (point < 0) {
                throw new BadRowException("expected four hex digits for each character", digits.get());
            }
            out.appendCodePoint(point);
        }
        out.finish(result);
    }

    /** The UTF-16 unit that four hex digits spell, or a negative number. */
    private static int unit(TextCell digits, int from) {
        int unit = 0;
        for (int i = from; i < from + DIGITS_PER_UNIT; i++) {
            unit = (unit << 4) | (i < digits.length() ? Character.digit(digits.array()[digits.offset() + i], 16) : -1);
        }
        return unit;
    }

    @Once
    public static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new BadRowException("expected an encoding such as UTF-8 or ISO-8859-1", name);
        }
    }

    @NamedFunction(name = "to_base64", doc = "Bytes in Base64, or a text's bytes in UTF-8 or another encoding.")
    @Examples({"TO_BASE64('né') => 'bsOp'", "TO_BASE64('né', 'ISO-8859-1') => 'buk='"})
    public static String toBase64(String value, Charset encoding) {
        if (!encoding.canEncode() || !encoding.newEncoder().canEncode(value)) {
            throw new BadRowException("expected text that " + encoding + " can hold", value);
        }
        return Base64.getEncoder().encodeToString(value.getBytes(encoding));
    }

    @Total
    public static void toBase64(TextCell value, TextCell result, @Scratch TextBuilder out) {
        Base64Text.write(value, out.begin().buffer());
        out.finish(result);
    }

    @Total
    public static void toBase64(BytesCell value, TextCell result, @Scratch TextBuilder out) {
        Base64Text.write(value, out.begin().buffer());
        out.finish(result);
    }

    @NamedFunction(name = "from_base64", doc = "The text that Base64 stands for. For the bytes, cast it to `bytes`.")
    @Examples({"FROM_BASE64('bsOp') => 'né'", "FROM_BASE64('buk=', 'ISO-8859-1') => 'né'"})
    public static String fromBase64(String text, Charset encoding) {
        try {
            return encoding.newDecoder()
                    .decode(ByteBuffer.wrap(Base64.getDecoder().decode(text)))
                    .toString();
        } catch (IllegalArgumentException | CharacterCodingException e) {
            throw notBase64(text, encoding);
        }
    }

    public static void fromBase64(TextCell text, TextCell result) {
        byte[] bytes = result.buffer(text.length());
        int length = Base64Text.read(text.array(), text.offset(), CodePoints.end(text), bytes);
        if (length < 0 || TextCell.indexOfMalformed(bytes, 0, length) >= 0) {
            throw notBase64(text.get(), UTF_8);
        }
        result.view(bytes, 0, length);
    }

    private static BadRowException notBase64(String text, Charset encoding) {
        return new BadRowException("expected Base64 of text in " + encoding, text);
    }
}
