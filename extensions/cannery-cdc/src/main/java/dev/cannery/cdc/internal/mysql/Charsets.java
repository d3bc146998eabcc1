package dev.cannery.cdc.internal.mysql;

import dev.cannery.cdc.internal.log.Server;
import dev.cannery.jdbc.api.Fetched;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.IntStream;

/** Decodes text in a column's character set. The server's tables differ from Java's in places, so it is asked. */
final class Charsets {
    private final Server server;

    /** By character set, what each byte is by itself, or nothing where characters may have more than one. */
    private final Map<String, String> singleBytes = new HashMap<>();

    Charsets(Server server) {
        this.server = server;
    }

    Object decode(byte[] bytes, String charset) throws SQLException {
        if (charset.startsWith("utf8") || charset.isEmpty()) {
            return new Fetched.Utf8(bytes);
        }
        String table = singleBytes.get(charset);
        if (table == null) {
            byte[] all = new byte[256];
            IntStream.range(0, all.length).forEach(octet -> all[octet] = (byte) octet);
            boolean single = server.value(
                            "SELECT maxlen FROM information_schema.character_sets WHERE character_set_name = ?",
                            charset)
                    .equals("1");
            table = !single ? "" : charset.equals("ascii") ? ask(all, "latin1") : ask(all, charset);
            singleBytes.put(charset, table);
        }
        if (table.length() != 256) {
            return ask(bytes, charset);
        }
        char[] text = new char[bytes.length];
        for (int i = 0; i < text.length; i++) {
            text[i] = table.charAt(Byte.toUnsignedInt(bytes[i]));
        }
        return new String(text);
    }

    private String ask(byte[] bytes, String charset) throws SQLException {
        return server.value(
                "SELECT CONVERT(UNHEX(?) USING " + server.dialect.quote(charset) + ")",
                HexFormat.of().formatHex(bytes));
    }
}
