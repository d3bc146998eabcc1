package dev.cannery.codegen.internal.java;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles generated Java in this process, for whatever runs a pipeline without packaging it. */
public final class Javac implements AutoCloseable {
    private final JavaCompiler compiler;
    /** Kept from call to call, since indexing the classpath is most of a small compilation. */
    private final StandardJavaFileManager files;

    public Javac(List<Path> classpath) throws IOException {
        compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new IOException("this needs a JDK, and " + System.getProperty("java.home") + " has no compiler");
        }
        files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8);
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, classpath);
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
    }

    /** The classpath of this JVM. */
    public static List<Path> ownClasspath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .map(Path::of)
                .toList();
    }

    /** Compiles sources, given by path below their root, into a folder; and gives the errors. */
    public synchronized List<Diagnostic<? extends JavaFileObject>> compile(Map<String, String> sources, Path classes)
            throws IOException {
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(Files.createDirectories(classes)));
        return errors(sources, JavacTask::call);
    }

    /** The errors of one class, which may use those below a source root. Nothing is written. */
    public synchronized List<Diagnostic<? extends JavaFileObject>> check(
            String simpleName, String source, Path sourceRoot) throws IOException {
        useSources(sourceRoot);
        return errors(Map.of(simpleName + ".java", source), JavacTask::analyze);
    }

    /** Lets what is compiled from now on use the classes below a source root, which are then compiled with it. */
    public synchronized void useSources(Path sourceRoot) throws IOException {
        files.setLocationFromPaths(
                StandardLocation.SOURCE_PATH, Files.isDirectory(sourceRoot) ? List.of(sourceRoot) : List.of());
    }

    private interface Work {
        Object run(JavacTask task) throws IOException;
    }

    private List<Diagnostic<? extends JavaFileObject>> errors(Map<String, String> sources, Work work)
            throws IOException {
        List<JavaFileObject> units = new ArrayList<>();
        sources.forEach((path, text) ->
                units.add(new SimpleJavaFileObject(URI.create("string:///" + path), JavaFileObject.Kind.SOURCE) {
                    @Override
                    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                        return text;
                    }
                }));
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        StringWriter crash = new StringWriter();
        Object outcome = work.run((JavacTask) compiler.getTask(
                crash, files, diagnostics, List.of("-proc:none", "-XDstringConcat=inline"), null, units));
        List<Diagnostic<? extends JavaFileObject>> errors = diagnostics.getDiagnostics().stream()
                .filter(found -> found.getKind() == Diagnostic.Kind.ERROR)
                .toList();
        if (errors.isEmpty() && outcome.equals(false)) {
            throw new IOException(
                    "javac failed: " + crash.toString().lines().limit(4).collect(joining(" ")));
        }
        return errors;
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
