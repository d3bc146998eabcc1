package dev.cannery.jdbc;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A table of 29 columns, and seeded rows for it in which a tenth of the optional values are null. */
final class Users {
    private static final String FIELDS = """
            id: bigint unsigned not null, user_code: varchar(32) not null, user_name: varchar(64), password: varchar(128), \
            email: varchar(128), phone: varchar(20), gender: tinyint, age: int, status: tinyint, level: int, \
            score: 'decimal(10,2)', balance: 'decimal(12,2)', is_deleted: tinyint, register_ip: varchar(45), \
            last_login_ip: varchar(45), login_count: int, remark: varchar(255), ext1: varchar(100), ext2: varchar(100), \
            ext3: varchar(100), ext4: varchar(100), ext5: varchar(100), created_by: varchar(64), updated_by: varchar(64), \
            created_time: timestamp, updated_time: timestamp, birthday: date, last_login_time: timestamp, version: int""";

    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");

    private Users() {}

    static String schema() {
        return "fields: {" + FIELDS + "}, primary_key: [id]";
    }

    static void writeCsv(Path file, int rows) throws IOException {
        writeCsv(file, rows, "");
    }

    static void writeCsv(Path file, int rows, String nullText) throws IOException {
        List<String> optional = Stream.of(FIELDS.split(", "))
                .skip(2)
                .map(field -> field.split(": '?|\\(")[1])
                .toList();
        SplittableRandom random = new SplittableRandom(29);
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int id = 1; id <= rows; id++) {
                StringJoiner line = new StringJoiner(",", id + ",U" + id + ",", "\n");
                for (String type : optional) {
                    line.add(random.nextInt(10) == 0 ? nullText : value(type, random));
                }
                out.write(line.toString());
            }
        }
    }

    private static String value(String type, SplittableRandom random) {
        return switch (type) {
            case "varchar" -> "v" + Long.toString(random.nextLong(1L << random.nextInt(20, 63)), 36);
            case "tinyint" -> Integer.toString(random.nextInt(3));
            case "int" -> Integer.toString(random.nextInt(5000));
            case "decimal" -> BigDecimal.valueOf(random.nextInt(10_000_000), 2).toString();
            case "date" -> LocalDate.ofEpochDay(random.nextInt(-7000, 14_000)).toString();
            default ->
                TIMESTAMP.format(
                        LocalDateTime.ofEpochSecond(random.nextInt(1 << 30, Integer.MAX_VALUE), 0, ZoneOffset.UTC));
        };
    }
}
