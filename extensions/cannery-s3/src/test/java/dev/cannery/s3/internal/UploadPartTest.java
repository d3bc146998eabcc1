package dev.cannery.s3.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UploadPartTest {
    @Test
    void partsKeepToTheLimitsOfS3AndHoldFiveTebibytes() {
        long total = 0;
        for (int number = 1; number <= UploadPart.MOST; number++) {
            assertThat(UploadPart.capacity(number)).isBetween(5L << 20, 5L << 30);
            total += UploadPart.capacity(number);
        }
        assertThat(total).isGreaterThan(5L << 40);
    }
}
