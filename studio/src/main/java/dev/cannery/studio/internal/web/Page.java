package dev.cannery.studio.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The page as one text that loads nothing.
 *
 * @param policy its Content-Security-Policy, which allows its own script and style, by their hashes, and no others
 */
public record Page(String html, String policy) {
    private static final String LAYOUT_LIBRARY = "/META-INF/resources/webjars/dagre/0.8.4/";
    private static final List<String> SHARED =
            List.of("base.css", "graph.css", "panel.css", "dom.js", "lineage.js", "graph.js", "columns.js");

    /** The page that only shows; the data is a list of pictures. */
    public static Page report(Object data) throws IOException {
        return assemble("Cannery report", List.of("report.js"), "'none'", data);
    }

    /** The page that edits, and asks its own server. */
    public static Page studio(Object data) throws IOException {
        List<String> files = List.of(
                "form.css",
                "studio.css",
                "tree.js",
                "fields.js",
                "groups.js",
                "form.js",
                "palette.js",
                "rows.js",
                "code.js",
                "draft.js",
                "bar.js",
                "studio.js");
        return assemble("Cannery studio", files, "'self'", data);
    }

    private static Page assemble(String title, List<String> own, String connections, Object data) throws IOException {
        String style = joined(own, ".css");
        String library =
                "/*\n" + resource(LAYOUT_LIBRARY + "LICENSE") + "*/\n" + resource(LAYOUT_LIBRARY + "dist/dagre.min.js");
        String script = "'use strict';\n" + joined(own, ".js");
        String policy =
                "default-src 'none'; script-src %s %s; style-src %s; img-src data:; connect-src %s; base-uri 'none'; form-action 'none'"
                        .formatted(hash(library), hash(script), hash(style), connections);
        // Only a "<" could end the element early, and in JSON it can only stand inside a string.
        String json = new JsonMapper().writeValueAsString(data).replace("<", "\\u003c");
        return new Page(resource("page.html").formatted(policy, title, style, json, library, script), policy);
    }

    private static String joined(List<String> own, String extension) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String file : Stream.concat(SHARED.stream(), own.stream()).toList()) {
            text.append(file.endsWith(extension) ? resource(file) : "");
        }
        return text.toString();
    }

    /** With LF alone, as a browser has the text when it takes the hash. */
    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        }
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }
}
