package dev.cdilock.internal.jpa;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/**
 * A JTA unit as its {@code persistence.xml} gives it. No provider keeps the name of the data source.
 *
 * @param dataSource a JNDI name, which may hold an expression that only the server can expand
 */
record DeclaredUnit(String name, String dataSource, boolean setsCacheMode) {
    static final String DEFAULT_DATA_SOURCE = "java:comp/DefaultDataSource";

    static List<DeclaredUnit> readAll(Set<ClassLoader> loaders) {
        List<DeclaredUnit> units = new ArrayList<>();
        try {
            for (ClassLoader loader : loaders) {
                for (URL file : Collections.list(loader.getResources("META-INF/persistence.xml"))) {
                    units.addAll(read(file));
                }
            }
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new IllegalStateException(
                    "cdi-lock cannot read META-INF/persistence.xml, and so cannot guard its database. Mend the file, or"
                            + " set cdilock.guards-database=false.",
                    e);
        }
        return units.stream().distinct().toList();
    }

    private static List<DeclaredUnit> read(URL file) throws IOException, SAXException, ParserConfigurationException {
        DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultNSInstance();
        parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        URLConnection connection = file.openConnection();
        // A cached jar would stay open after the application has gone.
        connection.setUseCaches(false);
        NodeList elements;
        try (InputStream xml = connection.getInputStream()) {
            elements = parsers.newDocumentBuilder().parse(xml).getElementsByTagNameNS("*", "persistence-unit");
        }
        List<DeclaredUnit> units = new ArrayList<>();
        for (int i = 0; i < elements.getLength(); i++) {
            Element unit = (Element) elements.item(i);
            if (!unit.getAttribute("transaction-type").equals("RESOURCE_LOCAL")) {
                units.add(new DeclaredUnit(
                        unit.getAttribute("name"),
                        text(unit, "jta-data-source", DEFAULT_DATA_SOURCE),
                        !text(unit, "shared-cache-mode", "UNSPECIFIED").equals("UNSPECIFIED")));
            }
        }
        return units;
    }

    private static String text(Element unit, String child, String otherwise) {
        NodeList found = unit.getElementsByTagNameNS("*", child);
        String text =
                found.getLength() == 0 ? "" : found.item(0).getTextContent().strip();
        return text.isEmpty() ? otherwise : text;
    }
}
