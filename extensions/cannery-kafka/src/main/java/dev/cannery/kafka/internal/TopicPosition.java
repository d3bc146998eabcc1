package dev.cannery.kafka.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How far a topic has been read. As text it is the topic's name, its id, any table and each partition's next offset, as in
 * {@code orders #x7Qk @shop.orders 0:12 1:5}.
 *
 * @param topicId what tells the topic from a later one of the same name; empty if it was not recorded
 * @param table the table whose change messages were applied, so that a restart does not go on with another's
 */
record TopicPosition(String topic, String topicId, Optional<String> table, Map<Integer, Long> offsets) {
    static TopicPosition parse(String text) {
        List<String> words = List.of(text.split(" "));
        String topicId = "";
        Optional<String> table = Optional.empty();
        Map<Integer, Long> offsets = new TreeMap<>();
        for (String word : words.subList(1, words.size())) {
            if (word.startsWith("#")) {
                topicId = word.substring(1);
            } else if (word.startsWith("@")) {
                table = Optional.of(URLDecoder.decode(word.substring(1), UTF_8));
            } else {
                String[] pair = word.split(":");
                offsets.put(Integer.valueOf(pair[0]), Long.valueOf(pair[1]));
            }
        }
        return new TopicPosition(words.get(0), topicId, table, offsets);
    }

    String text() {
        StringBuilder text = new StringBuilder(topic).append(" #").append(topicId);
        table.ifPresent(name -> text.append(" @").append(URLEncoder.encode(name, UTF_8)));
        offsets.forEach((partition, offset) ->
                text.append(' ').append(partition).append(':').append(offset));
        return text.toString();
    }
}
