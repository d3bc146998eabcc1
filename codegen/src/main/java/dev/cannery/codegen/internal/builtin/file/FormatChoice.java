package dev.cannery.codegen.internal.builtin.file;

import dev.cannery.api.plan.Planning;
import dev.cannery.api.run.Setting;
import dev.cannery.internal.file.ForeignFormats;
import dev.cannery.internal.file.Format;
import dev.cannery.internal.file.Formats;
import dev.cannery.internal.file.Glob;
import dev.cannery.internal.file.Store;
import dev.cannery.internal.file.Stores;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses a file node's format at build time, and checks that the project can reach its store. */
final class FormatChoice {
    /** An extension of Cannery, and a class that shows it to be there. */
    private record Extension(String className, String artifact) {}

    private static final Map<String, Extension> FORMATS =
            Map.of("parquet", new Extension("dev.cannery.parquet.internal.ParquetFormat", "cannery-parquet"));

    private static final Map<String, Extension> STORES = Map.of(
            "s3", new Extension("dev.cannery.s3.internal.S3Store", "cannery-s3"),
            "s3a", new Extension("dev.cannery.s3.internal.S3Store", "cannery-s3"),
            "hdfs", new Extension("dev.cannery.hdfs.internal.HdfsStore", "cannery-hdfs"));

    private final Planning planning;
    private final Setting setting;
    private final Optional<String> path;

    FormatChoice(Planning planning, Setting setting) {
        this.planning = planning;
        this.setting = setting;
        path = planning.resolveNow(setting);
    }

    /**
     * The format, or nothing if that is an error or must wait for the run.
     *
     * @param mayBeFolder whether a path without an extension may leave the choice to the files that it holds
     */
    Optional<Format> choose(Optional<String> declared, boolean mayBeFolder) {
        checkStore();
        if (declared.isPresent()) {
            Optional<Format> named = Formats.all().stream()
                    .filter(format -> format.name().equals(declared.get()))
                    .findFirst();
            if (named.isEmpty() && !isMissing(FORMATS.get(declared.get()), declared.get())) {
                planning.error(declared.get(), "unknown format '" + declared.get() + "'", "the formats are " + known());
            }
            return named;
        }
        String written = path.orElse(setting.toString());
        String extension = Formats.extension(written);
        Optional<Format> implied = Formats.forExtension(extension);
        boolean nameIsOpen = path.isEmpty() && (extension.isEmpty() || extension.contains("}"));
        boolean filesDecide = mayBeFolder && !written.equals("-") && (extension.isEmpty() || Glob.isGlob(extension));
        if (implied.isEmpty() && !isMissing(FORMATS.get(extension), setting) && !nameIsOpen && !filesDecide) {
            ForeignFormats.advice(extension)
                    .ifPresentOrElse(
                            advice -> planning.error(
                                    setting,
                                    "'" + setting + "' is named as " + extension
                                            + ", a format that Cannery does not have",
                                    advice),
                            () -> planning.error(
                                    setting,
                                    "cannot tell the format of '" + setting + "' from its extension",
                                    "name it, as in file: {path: '" + setting + "', format: csv}; the formats are "
                                            + known()));
        }
        return implied;
    }

    private void checkStore() {
        String scheme = Stores.scheme(path.orElse(setting.toString()));
        if (scheme.isEmpty() || scheme.contains("$")) {
            return;
        }
        boolean served = ServiceLoader.load(Store.class).stream()
                .anyMatch(store -> store.get().schemes().contains(scheme));
        if (!served && !isMissing(STORES.get(scheme), setting)) {
            planning.error(
                    setting,
                    "unknown kind of path '" + scheme + "://'",
                    "a path is local, or starts with s3:// or hdfs://");
        }
    }

    private boolean isMissing(@Nullable Extension extension, Object part) {
        return extension != null && !planning.requireDependency(part, extension.className(), extension.artifact());
    }

    private static String known() {
        return Stream.concat(Formats.all().stream().map(Format::name), FORMATS.keySet().stream())
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
    }

    /** Reports each option that the format would ignore. */
    void checkHeeded(List<String> given, List<String> heeded, Format format) {
        for (String key : given) {
            if (!heeded.contains(key)) {
                planning.error(
                        planning.option(key),
                        "'" + key + "' does not apply to the format " + format.name(),
                        heeded.isEmpty() ? "remove it" : "its options are " + String.join(", ", heeded));
            }
        }
    }

    /** How a runtime is told of the choice. */
    static String className(Optional<Format> format) {
        return format.map(chosen -> chosen.getClass().getName()).orElse("");
    }
}
