package dev.cannery.jdbc;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;

/**
 * A model of a source with three tables, each of which refers to the one before by {@code up}, and the first to the last.
 * {@code pal} refers to a row of the same table, and {@code code} is unique. All that holds between transactions.
 */
final class Family {
    static final List<String> TABLES = List.of("fam_a", "fam_b", "fam_c");
    static final String SCHEMA = "fields: {id: int not null, up: int, pal: int, code: varchar(9)}, primary_key: [id]";

    /** The table whose rows must have a parent. */
    private static final int MIDDLE = 1;

    private final Random random;
    private final List<TreeMap<Integer, Member>> tables = List.of(new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
    private final List<Change> changes = new ArrayList<>();

    record Member(int id, Integer up, Integer pal, String code) {
        String json() {
            return "{\"id\":%d,\"up\":%d,\"pal\":%d,\"code\":\"%s\"}".formatted(id, up, pal, code);
        }
    }

    /** Either row is null if there is none. */
    record Change(int table, Member before, Member after) {
        String debezium() {
            return "{\"before\":%s,\"after\":%s,\"op\":\"%s\"}\n"
                    .formatted(
                            before == null ? null : before.json(),
                            after == null ? null : after.json(),
                            before == null ? "c" : after == null ? "d" : "u");
        }
    }

    Family(long seed) {
        random = new Random(seed);
    }

    Collection<Member> members(int table) {
        return tables.get(table).values();
    }

    /** All rows of a table, as the inserts of a snapshot. */
    List<Change> snapshot(int table) {
        return members(table).stream()
                .map(member -> new Change(table, null, member))
                .toList();
    }

    List<Change> transaction(int steps) {
        changes.clear();
        for (int step = 0; step < steps; step++) {
            int table = random.nextInt(3);
            Member one = any(table);
            Member other = any(table);
            switch (one == null ? 0 : random.nextInt(8)) {
                case 0, 1, 2 -> insert(table);
                case 3 -> delete(table, one);
                case 4 -> rekey(table, one);
                case 5 -> change(table, one, new Member(one.id, parent(table), other.id, one.code));
                case 6 -> change(table, one, new Member(one.id, one.up, null, freeCode(table)));
                default -> {
                    change(table, one, new Member(one.id, one.up, one.pal, other.code));
                    change(table, other, new Member(other.id, other.up, other.pal, one.code));
                }
            }
        }
        return List.copyOf(changes);
    }

    private void insert(int table) {
        Integer up = parent(table);
        if (tables.get(table).size() < 12 && (up != null || table != MIDDLE)) {
            change(table, null, new Member(freeId(table), up, null, freeCode(table)));
        }
    }

    /** Its children move to other parents, or go too. */
    private void delete(int table, Member member) {
        change(table, member, null);
        repoint(table, member.id, null);
        int below = (table + 1) % 3;
        for (Member child = childOf(below, member.id); child != null; child = childOf(below, member.id)) {
            Integer up = parent(below);
            if (up == null || random.nextInt(3) == 0) {
                delete(below, child);
            } else {
                change(below, child, new Member(child.id, up, child.pal, child.code));
            }
        }
    }

    private void rekey(int table, Member member) {
        int id = freeId(table);
        change(table, member, new Member(id, member.up, member.pal, member.code));
        repoint(table, member.id, id);
        int below = (table + 1) % 3;
        for (Member child = childOf(below, member.id); child != null; child = childOf(below, member.id)) {
            change(below, child, new Member(child.id, id, child.pal, child.code));
        }
    }

    private void repoint(int table, Integer from, Integer to) {
        for (Member member : List.copyOf(members(table))) {
            if (from.equals(member.pal)) {
                change(table, member, new Member(member.id, member.up, to, member.code));
            }
        }
    }

    private Member childOf(int table, Integer parent) {
        return members(table).stream()
                .filter(member -> parent.equals(member.up))
                .findFirst()
                .orElse(null);
    }

    private void change(int table, Member before, Member after) {
        if (before != null) {
            tables.get(table).remove(before.id);
        }
        if (after != null) {
            tables.get(table).put(after.id, after);
        }
        changes.add(new Change(table, before, after));
    }

    private Member any(int table) {
        List<Member> all = List.copyOf(members(table));
        return all.isEmpty() ? null : all.get(random.nextInt(all.size()));
    }

    private Integer parent(int table) {
        Member parent = any((table + 2) % 3);
        return parent == null ? null : parent.id;
    }

    private int freeId(int table) {
        return random.ints(1, 20)
                .filter(id -> !tables.get(table).containsKey(id))
                .findFirst()
                .orElseThrow();
    }

    private String freeCode(int table) {
        return random.ints(0, 16)
                .mapToObj(number -> "c" + number)
                .filter(code -> members(table).stream().noneMatch(member -> member.code.equals(code)))
                .findFirst()
                .orElseThrow();
    }
}
