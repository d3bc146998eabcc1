package dev.cannery.cdc.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of a JDBC URL, for a client of the log that is no JDBC driver. */
public record ServerAddress(boolean isPostgres, String host, String port, Map<String, String> parameters) {
    public static final String FORM =
            "jdbc:postgresql://host[:port]/database, or the same with jdbc:mysql: or jdbc:mariadb:";

    private static final Pattern URL = Pattern.compile(
            "jdbc:(postgresql|mysql|mariadb)://(\\[[^\\]]+\\]|[^/:,?]+)(?::(\\d+))?(?:/[^?]*)?(?:\\?(.*))?");

    public static Optional<ServerAddress> parse(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            return Optional.empty();
        }
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String parameter : Objects.requireNonNullElse(parts.group(4), "").split("&")) {
            String[] pair = parameter.split("=", 2);
            if (pair.length == 2) {
                parameters.put(pair[0], URLDecoder.decode(pair[1], UTF_8));
            }
        }
        boolean postgres = parts.group(1).equals("postgresql");
        return Optional.of(new ServerAddress(
                postgres,
                parts.group(2),
                Objects.requireNonNullElse(parts.group(3), postgres ? "5432" : "3306"),
                parameters));
    }
}
