package dev.cannery.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DaysTest {
    @Test
    void everyDayIsTheJdksDay() {
        int first = (int) LocalDate.of(1, 1, 1).toEpochDay();
        int last = (int) LocalDate.of(Days.LAST_YEAR, 12, 31).toEpochDay();

        assertThat(IntStream.rangeClosed(first, last).filter(day -> {
                    int date = Days.date(day);
                    return LocalDate.of(Days.year(date), Days.month(date), Days.day(date))
                                    .toEpochDay()
                            != day;
                }))
                .isEmpty();
    }
}
