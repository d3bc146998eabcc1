package dev.cannery.cdc.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cannery.api.run.RunException;
import dev.cannery.cdc.internal.log.Point;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where a capture goes on after a restart.
 *
 * @param definitions by table, the id in the {@link Notebook} of the definition that holds at the point. A table that has
 *     none here must be read again.
 */
record CapturePosition(Point point, Map<String, String> definitions) {
    private static final String VERSION = "2";

    /** Version 1 was an offset of Debezium's, in JSON. */
    static boolean isVersion1(String text) {
        return text.startsWith("{");
    }

    static CapturePosition parse(String text) {
        List<String> words = Stream.of(text.split(" "))
                .map(word -> URLDecoder.decode(word, UTF_8))
                .toList();
        if (!words.get(0).equals(VERSION)) {
            throw new RunException("the position under --state was written by a later version of Cannery");
        }
        Map<String, String> definitions = new TreeMap<>();
        for (int i = 3; i < words.size(); i += 2) {
            definitions.put(words.get(i), words.get(i + 1));
        }
        return new CapturePosition(new Point(Long.parseLong(words.get(1)), words.get(2)), definitions);
    }

    String text() {
        return Stream.concat(
                        Stream.of(VERSION, Long.toString(point.order()), point.text()),
                        definitions.entrySet().stream().flatMap(entry -> Stream.of(entry.getKey(), entry.getValue())))
                .map(word -> URLEncoder.encode(word, UTF_8))
                .collect(joining(" "));
    }
}
