package dev.cannery.studio.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page as its user has it. */
@Tag("slow")
@Timeout(120)
class BrowserTest {
    private static final String FILTER = "[data-key=filter] textarea";
    private static final String IDS_OUT = ".rows:not(.stale) .out td:first-child";
    private static final String SAVE = "[name=save]";

    private static Browser browser;
    private Shop shop;
    private Studio studio;
    private String original;

    @BeforeAll
    static void launch(@TempDir Path profile) {
        browser = new Browser(profile);
    }

    @AfterAll
    static void quit() {
        browser.close();
    }

    @BeforeEach
    void serve(@TempDir Path home) throws IOException {
        shop = Shop.in(home);
        original = shop.text();
        studio = shop.studio();
    }

    @AfterEach
    void stop() throws IOException {
        List<String> errors = browser.errors();
        browser.open(URI.create("about:blank"));
        studio.close();
        assertThat(errors).isEmpty();
    }

    private void open() {
        browser.open(studio.url());
        browser.awaitTexts(IDS_OUT, "1001", "1003", "1004", "1006", "1007", "1008");
    }

    private void choose(String node) {
        browser.click(".head[name='" + node + "']");
        browser.awaitTexts(".selected .name", node);
    }

    private String save() throws IOException {
        browser.awaitTexts(SAVE + ":enabled", "Save");
        browser.click(SAVE);
        browser.awaitTexts(SAVE, "Saved");
        browser.awaitTexts("title", "orders.yaml · Cannery studio");
        return shop.text();
    }

    @Test
    void editsAFilter() throws IOException {
        open();
        browser.click(".card.sinks:last-child .row:last-child");
        browser.photograph("studio");

        browser.type(FILTER, "record.stauts == 'pending'");
        browser.awaitPart("[data-key=filter] .problem", "did you mean 'status'?");
        browser.awaitTexts("[data-key=filter] mark", "stauts");
        browser.awaitTexts(".card.faulty .name", "paid");
        browser.photograph("error");

        browser.type(FILTER, "record.status == 'pending'");
        browser.awaitTexts(IDS_OUT, "1002", "1009");
        assertThat(browser.texts(".problem")).isEmpty();
        assertThat(browser.texts(".out td")).contains("<script>document.title='broken'</script>");
        assertThat(browser.texts(".rows script")).isEmpty();
        assertThat(browser.title()).contains("orders.yaml");

        browser.click("[name=Java]");
        browser.awaitPart(".java pre", "Slices.equal(status, pendingText)");
        browser.photograph("java");
        assertThat(shop.text()).isEqualTo(original);
        assertThat(save()).isEqualTo(original.replace("== 'paid'", "== 'pending'"));
        assertThat(shop.home().resolve("out")).doesNotExist();
    }

    @Test
    void addsAndRemovesANodeByKeyboard() throws IOException {
        open();
        choose("with-customer");
        browser.press("a");
        browser.awaitPart("dialog[open]", "after with-customer");
        browser.photograph("palette");
        browser.press("filter", Keys.ENTER);
        browser.awaitTexts(".selected .name", "filter");
        browser.awaitPart(".toast", "'by-country' now reads filter");
        browser.awaitPart(".in td", "Ada Okafor");
        browser.photograph("added");
        browser.press("record.country == 'SE'");
        browser.awaitTexts(IDS_OUT, "1004", "1006");
        assertThat(save())
                .isEqualTo(original.replace(
                                "  - name: triage",
                                "  - name: filter\n    filter: record.country == 'SE'\n\n  - name: triage")
                        .replace("input: with-customer", "input: filter"));

        choose("filter");
        browser.press(Keys.DELETE);
        browser.awaitTexts(".selected .name", "with-customer");
        assertThat(save()).isEqualTo(original);
        browser.click(".head[name=with-customer]");
        browser.press(Keys.ARROW_LEFT);
        browser.awaitTexts(".selected .name", "paid");
    }

    @Test
    void editsOptionsOfEveryShape() throws IOException {
        open();
        for (String node : List.of("customers", "with-customer", "triage", "by-country", "review", "orders")) {
            choose(node);
            browser.photograph("form-" + node);
        }
        browser.click("[data-key=file] .chip[name=skip_rows]");
        browser.press("x");
        browser.awaitPart("[data-key=skip_rows] .problem", "a whole number");
        browser.awaitPart(".help", "skip_rows");
        browser.press(Keys.BACK_SPACE, "0");
        browser.click("[data-key=primary_key] .icon");
        assertThat(save())
                .isEqualTo(original.replace("file: orders.csv", "file: {path: orders.csv, skip_rows: 0}")
                        .replace("quantity: int\n      primary_key: [id]", "quantity: int"));

        choose("triage");
        browser.type("[data-key=name] input", "sorter");
        browser.awaitTexts(".selected .name", "sorter");
        assertThat(save()).contains("input: sorter.large").doesNotContain("triage");

        browser.click("[name=pipeline]");
        browser.type("[data-key=default] input", "300");
        browser.photograph("params");
        assertThat(save()).contains("{type: int, default: 300, help: The total");
    }

    @Test
    void buildsAPluginsFormAndCallsItsModelOnlyOnRequest() throws IOException {
        Files.writeString(shop.file(), original.replace("    drop:", "    oracle: {mood: calm}\n    drop:"));
        OracleFactory.CALLS.set(0);
        browser.open(studio.url());
        browser.awaitPart(".out h3", "would call a model");
        assertThat(browser.texts("[data-key=mood] option")).containsExactly("calm", "bold");
        assertThat(browser.texts("[data-key=oracle] .doc")).containsExactly("Asks <b>an oracle</b>.");
        assertThat(OracleFactory.CALLS).hasValue(0);
        browser.click("[name=models]");
        browser.awaitTexts(IDS_OUT, "1001", "1003", "1004", "1006", "1007", "1008");
        assertThat(OracleFactory.CALLS).hasValue(6);
    }

    @Test
    void followsAnOutsideEditAndNeverOverwritesIt() throws IOException {
        open();
        String outside = original.replace("== 'paid'", "== 'refunded'");
        Files.writeString(shop.file(), outside);
        browser.awaitTexts(FILTER, "record.status == 'refunded'");
        browser.awaitTexts(IDS_OUT, "1005");

        browser.type(FILTER, "record.id == 1001");
        browser.awaitTexts(IDS_OUT, "1001");
        Files.writeString(shop.file(), outside.replace("Paid orders", "Some orders"));
        browser.awaitPart(".description", "Some orders");
        assertThat(save()).contains("Some orders", "filter: record.id == 1001   # not");

        browser.type(FILTER, "record.id == 1002");
        browser.awaitTexts(IDS_OUT, "1002");
        Files.writeString(shop.file(), outside);
        browser.awaitPart(".banner", "will not be overwritten");
        browser.press(Keys.chord(Keys.CONTROL, "s"));
        browser.photograph("conflict");
        browser.click("[name=reload]");
        browser.awaitTexts(IDS_OUT, "1005");
        assertThat(shop.text()).isEqualTo(outside);
    }

    @Test
    void mendsAFileThatIsNotEvenYaml() throws IOException {
        String windows = "\uFEFF" + original.replace("\n", "\r\n");
        Files.writeString(shop.file(), windows.replace("    input: orders", "   input: orders"));
        browser.open(studio.url());
        browser.awaitPart(".problems", "not valid YAML");
        browser.click(".problems button");
        browser.awaitTexts("textarea:focus", original.replace("    input: orders", "   input: orders"));
        browser.photograph("broken");
        browser.press(" ");
        browser.awaitTexts(".status", "Compiles");
        assertThat(save()).isEqualTo(windows);
    }

    @Test
    void theReportLightsUpAColumnsLineage() throws IOException {
        Files.writeString(shop.file(), original.replace("Paid orders", "</script><b>Paid</b> <!-- orders"));
        browser.open(shop.report().toUri());
        browser.awaitPart(".description", "</script><b>Paid</b> <!-- orders");
        choose("revenue");
        browser.click(".columns section:last-child tbody tr:last-child");
        browser.awaitTexts(".row.lit .column", "price", "quantity", "total", "total", "revenue", "revenue");
        assertThat(browser.texts(".thread")).hasSize(5);
        assertThat(browser.texts("tr.chosen td")).contains("computed from orders.price, orders.quantity");
        browser.photograph("report");
        browser.press(Keys.ESCAPE);
        browser.awaitTexts(".lit");
    }
}
