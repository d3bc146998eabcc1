package dev.cannery.kafka.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TopicPositionTest {
    @Test
    void remembersWhoseChangesWereApplied() {
        TopicPosition position = new TopicPosition("all", "x7", Optional.of("crm.old leads"), Map.of(0, 12L));
        assertThat(TopicPosition.parse(position.text())).isEqualTo(position);
        assertThat(TopicPosition.parse("all #x7 0:12").table()).isEmpty();
    }
}
