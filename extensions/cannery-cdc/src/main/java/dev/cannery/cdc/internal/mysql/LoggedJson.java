package dev.cannery.cdc.internal.mysql;

import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import com.github.shyiko.mysql.binlog.event.deserialization.json.JsonBinary;
import com.github.shyiko.mysql.binlog.event.deserialization.json.JsonFormatter;
import dev.cannery.api.data.Buffer;
import dev.cannery.cdc.internal.log.Server;
import dev.cannery.jdbc.api.Fetched;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes MySQL's binary JSON as the text that a query gives. */
final class LoggedJson implements JsonFormatter {
    private final Buffer out = new Buffer(64);
    private final Server server;
    private @Nullable SQLException failure;

    private LoggedJson(Server server) {
        this.server = server;
    }

    static String text(byte[] binary, Server server) throws IOException, SQLException {
        if (binary.length == 0) {
            return "null";
        }
        LoggedJson json = new LoggedJson(server);
        JsonBinary.parse(binary, json);
        if (json.failure != null) {
            throw json.failure;
        }
        return json.out.toString();
    }

    @Override
    public void beginObject(int size) {
        out.append('{');
    }

    @Override
    public void endObject() {
        out.append('}');
    }

    @Override
    public void beginArray(int size) {
        out.append('[');
    }

    @Override
    public void endArray() {
        out.append(']');
    }

    @Override
    public void name(String name) {
        value(name);
        out.append(": ");
    }

    @Override
    public void nextEntry() {
        out.append(", ");
    }

    @Override
    public void value(String text) {
        out.append(server.dialect.codecs().toJson(text));
    }

    @Override
    public void value(int number) {
        value((long) number);
    }

    @Override
    public void value(long number) {
        out.append(Long.toString(number));
    }

    @Override
    public void value(BigInteger number) {
        out.append(number.toString());
    }

    @Override
    public void value(BigDecimal number) {
        out.append(number.toPlainString());
    }

    @Override
    public void value(boolean truth) {
        out.append(Boolean.toString(truth));
    }

    @Override
    public void valueNull() {
        out.append("null");
    }

    @Override
    public void valueYear(int year) {
        value(year);
    }

    @Override
    public void valueDate(int year, int month, int day) {
        value(String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day));
    }

    @Override
    public void valueDatetime(int year, int month, int day, int hour, int minute, int second, int micros) {
        value(String.format(
                Locale.ROOT, "%04d-%02d-%02d %02d:%02d:%02d.%06d", year, month, day, hour, minute, second, micros));
    }

    @Override
    public void valueTime(int hour, int minute, int second, int micros) {
        value(String.format(Locale.ROOT, "%02d:%02d:%02d.%06d", hour, minute, second, micros));
    }

    @Override
    public void valueTimestamp(long seconds, int micros) {
        LocalDateTime at = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
        valueDatetime(
                at.getYear(),
                at.getMonthValue(),
                at.getDayOfMonth(),
                at.getHour(),
                at.getMinute(),
                at.getSecond(),
                micros);
    }

    @Override
    public void valueOpaque(ColumnType type, byte[] bytes) {
        value("base64:type" + type.getCode() + ":"
                + Base64.getMimeEncoder(76, new byte[] {'\n'}).encodeToString(bytes));
    }

    /** Where the server may choose an exponent, it is asked. */
    @Override
    public void value(double number) {
        try {
            if (Math.abs(number) >= 1e-4 && Math.abs(number) < 1e14) {
                String digits = Fetched.text(number, server.dialect.codecs());
                out.append(digits.contains(".") ? digits : digits + ".0");
            } else {
                out.append(server.value("SELECT CAST(CAST(? AS DOUBLE) AS JSON)", Double.toString(number)));
            }
        } catch (SQLException e) {
            failure = e;
        }
    }
}
