package dev.cannery.jdbc.internal.dialect;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.Type;
import dev.cannery.jdbc.api.Fetched;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * An array as PostgreSQL writes it, such as <code>{1,NULL,"a b"}</code>.
 *
 * @param type what the column is read as, unless the pipeline declares otherwise
 */
record PostgresArray(String literal, Type type, boolean padded) implements Fetched.Special {
    @Override
    public void decode(Cell into, Codecs codecs) {
        if (into instanceof ArrayCell array) {
            parse(array, codecs);
        } else if (into instanceof JsonCell json) {
            ArrayCell array = (ArrayCell) Cell.of(type);
            parse(array, codecs);
            json.set(codecs.toJson(array));
        } else {
            codecs.fromText(literal, into);
        }
    }

    private void parse(ArrayCell into, Codecs codecs) {
        if (literal.startsWith("[") || literal.startsWith("{{")) {
            throw new BadRowException("expected an array of one dimension from 1; read others as a string", literal);
        }
        into.setEmpty();
        for (int at = 1; at < literal.length() - 1; at++) {
            StringBuilder text = new StringBuilder();
            boolean quoted = literal.charAt(at) == '"';
            if (quoted) {
                for (at++; literal.charAt(at) != '"'; at++) {
                    text.append(literal.charAt(literal.charAt(at) == '\\' ? ++at : at));
                }
                at++;
            } else {
                for (; literal.charAt(at) != ',' && literal.charAt(at) != '}'; at++) {
                    text.append(literal.charAt(at));
                }
            }
            Fetched.decode(element(text.toString(), quoted), into.add(), codecs);
        }
    }

    private @Nullable Object element(String text, boolean quoted) {
        if (!quoted && text.equals("NULL")) {
            return null;
        }
        return switch (type.element().kind()) {
            case BYTES -> HexFormat.of().parseHex(text, 2, text.length());
            case BOOLEAN -> text.equals("t");
            default -> padded ? Fetched.unpadded(text) : text;
        };
    }

    @Override
    public String toString() {
        return literal;
    }
}
