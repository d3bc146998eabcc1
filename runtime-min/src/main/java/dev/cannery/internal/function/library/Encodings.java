package dev.cannery.internal.function.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.function.NamedFunction;
import dev.cannery.api.plan.Doc;
import dev.cannery.internal.function.Once;
import dev.cannery.internal.function.Total;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Turns text and bytes into codes and back. What cannot be turned exactly is a bad row. */
@Doc("Encodings")
public final class Encodings {
    private Encodings() {}

    @NamedFunction(name = "ascii", doc = "The code point of the first character, or null if there is none.")
    @Examples({"ASCII('Hi') => 72", "ASCII('') => null"})
    public static @Nullable Long ascii(String text) {
        return text.isEmpty() ? null : Long.valueOf(text.codePointAt(0));
    }

    @NamedFunction(
            name = {"chr", "char"},
            doc = "The character with this code point.")
    @Examples({"CHAR(65) => 'A'", "CHR(128512) => '😀'"})
    public static String chr(long code) {
        if (code < 0 || code > Character.MAX_CODE_POINT || Character.getType((int) code) == Character.SURROGATE) {
            throw new BadRowException("expected the code point of a character", code);
        }
        return Character.toString((int) code);
    }

    @NamedFunction(name = "rawtohex", doc = "Two hex digits for each byte, or four for each UTF-16 unit of a text.")
    @Examples({"RAWTOHEX('Hi') => '00480069'", "RAWTOHEX(X'0AFF') => '0aff'"})
    @Total
    public static String rawToHex(String value) {
        return rawToHex(value.getBytes(StandardCharsets.UTF_16BE));
    }

    @Total
    public static String rawToHex(byte[] value) {
        return HexFormat.of().formatHex(value);
    }

    @NamedFunction(name = "hextoraw", doc = "The text for which `RAWTOHEX` gives these digits.")
    @Examples("HEXTORAW('00480069') => 'Hi'")
    public static String hexToRaw(String digits) {
        try {
            return decode(HexFormat.of().parseHex(digits), StandardCharsets.UTF_16BE);
        } catch (IllegalArgumentException | CharacterCodingException e) {
            throw new BadRowException("expected four hex digits for each character", digits);
        }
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
        return toBase64(value.getBytes(encoding));
    }

    @Total
    public static String toBase64(String value) {
        return toBase64(value.getBytes(UTF_8));
    }

    @Total
    public static String toBase64(byte[] value) {
        return Base64.getEncoder().encodeToString(value);
    }

    @NamedFunction(name = "from_base64", doc = "The text that Base64 stands for. For the bytes, cast it to `bytes`.")
    @Examples({"FROM_BASE64('bsOp') => 'né'", "FROM_BASE64('buk=', 'ISO-8859-1') => 'né'"})
    public static String fromBase64(String text, Charset encoding) {
        try {
            return decode(Base64.getDecoder().decode(text), encoding);
        } catch (IllegalArgumentException | CharacterCodingException e) {
            throw new BadRowException("expected Base64 of text in " + encoding, text);
        }
    }

    public static String fromBase64(String text) {
        return fromBase64(text, UTF_8);
    }

    private static String decode(byte[] bytes, Charset encoding) throws CharacterCodingException {
        return encoding.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    }
}
