package dev.cannery.kafka.internal;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How far a topic has been read. As text it is the topic's name, its id and each partition's next offset, as in
 * {@code orders #x7Qk 0:12 1:5}.
 *
 * @param topicId what tells the topic from a later one of the same name; empty if it was not recorded
 */
record TopicPosition(String topic, String topicId, Map<Integer, Long> offsets) {
    static TopicPosition parse(String text) {
        List<String> words = List.of(text.split(" "));
        String topicId = "";
        Map<Integer, Long> offsets = new TreeMap<>();
        for (String word : words.subList(1, words.size())) {
            if (word.startsWith("#")) {
                topicId = word.substring(1);
            } else {
                String[] pair = word.split(":");
                offsets.put(Integer.valueOf(pair[0]), Long.valueOf(pair[1]));
            }
        }
        return new TopicPosition(words.get(0), topicId, offsets);
    }

    String text() {
        StringBuilder text = new StringBuilder(topic).append(" #").append(topicId);
        offsets.forEach((partition, offset) ->
                text.append(' ').append(partition).append(':').append(offset));
        return text.toString();
    }
}
