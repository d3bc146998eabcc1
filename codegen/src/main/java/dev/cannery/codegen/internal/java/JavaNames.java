package dev.cannery.codegen.internal.java;

import com.palantir.javapoet.NameAllocator;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Hands out the Java names of one scope. It is the only way by which a user's name reaches generated code. */
public final class JavaNames {
    private final NameAllocator allocator = new NameAllocator();
    private final Set<String> taken = new HashSet<>();

    public JavaNames(String... reserved) {
        // A variable named like a package would hide it from a qualified name.
        Stream.concat(
                        Stream.of(
                                "dev",
                                "java",
                                "com",
                                "org",
                                "yield",
                                "record",
                                "var",
                                "wait",
                                "notify",
                                "notifyAll",
                                "clone",
                                "equals",
                                "finalize",
                                "getClass",
                                "hashCode",
                                "toString"),
                        Stream.of(reserved))
                .forEach(name -> allocator.newName(name));
    }

    /** A new name for a field, a method or a variable, such as {@code activeOnly} for "active-only". */
    public String member(String words) {
        String type = camel(words);
        boolean constant = words.matches("[A-Z][A-Z0-9_]*");
        return numbered(constant ? words : Character.toLowerCase(type.charAt(0)) + type.substring(1));
    }

    /** A new name for a class. Names that differ only in case would be one file on some systems. */
    public String type(String words) {
        String name = camel(words);
        String key = name.toLowerCase(Locale.ROOT);
        return name + numbered(key).substring(key.length());
    }

    private String numbered(String name) {
        String candidate = name;
        for (int number = 2;
                !taken.add(candidate) || !allocator.newName(candidate).equals(candidate);
                number++) {
            candidate = name + number;
        }
        return candidate;
    }

    /** The ASCII letters and digits of some words, each word capitalised. */
    private static String camel(String words) {
        StringBuilder name = new StringBuilder();
        for (String word : java.text.Normalizer.normalize(words, java.text.Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .split("[^A-Za-z0-9]+")) {
            name.append(word.isEmpty() ? "" : Character.toUpperCase(word.charAt(0)) + word.substring(1));
        }
        name.setLength(Math.min(name.length(), 60));
        return name.isEmpty() || Character.isDigit(name.charAt(0)) ? "N" + name : name.toString();
    }
}
