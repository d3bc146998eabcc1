package dev.cannery.ai;

import dev.cannery.codegen.testing.Cases;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a server and a folder of its own. */
@Timeout(90)
abstract class ServerTestBase {
    final ScriptedServer server = new ScriptedServer();

    @TempDir
    Path folder;

    @AfterEach
    void stopServer() {
        server.close();
    }

    Trial trial(String node) throws Exception {
        return new Trial(folder, server, node);
    }

    Trial llm(String options) throws Exception {
        return trial("llm: {SERVER, prompt: Say it again., fields: [text], " + options + "}");
    }

    /** Runs a case file in a process of its own, with the server's address for {@code ENDPOINT}. */
    void check(String name, String text) throws Exception {
        Cases.check(name, text.replace("ENDPOINT", server.endpoint()));
    }
}
