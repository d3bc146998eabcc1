package dev.cannery.codegen.internal.tools.test;

import dev.cannery.codegen.internal.tools.display.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a pipeline's verdicts as Surefire writes a test class's, which is what CI servers read. */
public final class JUnitXml {
    private JUnitXml() {}

    public static void write(String pipeline, List<Verdict> verdicts, Path folder) throws IOException {
        String suite = "pipelines." + Printable.of(pipeline);
        Path file = Files.createDirectories(folder).resolve("TEST-pipelines." + pipeline + ".xml");
        try (OutputStream out = Files.newOutputStream(file)) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", suite);
            xml.writeAttribute(
                    "time", seconds(verdicts.stream().map(Verdict::time).reduce(Duration.ZERO, Duration::plus)));
            xml.writeAttribute("tests", Integer.toString(verdicts.size()));
            xml.writeAttribute("errors", "0");
            xml.writeAttribute("skipped", "0");
            xml.writeAttribute(
                    "failures",
                    Long.toString(verdicts.stream()
                            .filter(verdict -> !verdict.passed())
                            .count()));
            for (Verdict verdict : verdicts) {
                write(suite, verdict, xml);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException("cannot write " + file + ": " + e.getMessage(), e);
        }
    }

    private static void write(String suite, Verdict verdict, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("name", verdict.name());
        xml.writeAttribute("classname", suite);
        xml.writeAttribute("time", seconds(verdict.time()));
        if (!verdict.passed()) {
            xml.writeStartElement("failure");
            xml.writeAttribute("message", verdict.failures().get(0));
            xml.writeAttribute("type", "pipeline test");
            xml.writeCharacters(String.join("\n", verdict.failures()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
    }
}
