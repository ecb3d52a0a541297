package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.SchedulerException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of what qstat or qhost prints. */
record Xml(Element element) {
  /** Tags without a name, which some versions print, and characters that users put in variables. */
  private static final Pattern NOT_XML =
      Pattern.compile("</?(JATASK:[^<>]*)?>|[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\uFFFE\\uFFFF]");

  /**
   * The root of a reply.
   *
   * @throws SchedulerException unless it is whole and has one of these names. With status 0, qstat
   *     also prints a {@code comunication_error}
   */
  static Xml parse(String program, String reply, String... roots) {
    // A site's wrapper may print a notice first.
    String text =
        NOT_XML.matcher(reply.substring(Math.max(0, reply.indexOf("<?xml")))).replaceAll("");
    Xml root;
    try {
      root = new Xml(parser().parse(new InputSource(new StringReader(text))).getDocumentElement());
    } catch (SAXException | IOException e) {
      throw notUnderstood(program, reply);
    }
    if (List.of(roots).contains(root.element.getTagName())) {
      return root;
    }
    throw root.text("AN_text").isEmpty()
        ? notUnderstood(program, reply)
        : new SchedulerException(program + " failed: " + root.text("AN_text"));
  }

  static SchedulerException notUnderstood(String program, String reply) {
    return new SchedulerException(
        "the reply of " + program + " is not understood: " + Report.quote(reply));
  }

  private static DocumentBuilder parser() {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler()); // The default one prints.
      return parser;
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The elements of this name at any depth, since versions differ in how they wrap lists. */
  List<Xml> all(String name) {
    List<Xml> found = new ArrayList<>();
    for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child instanceof Element inner) {
        found.addAll(
            inner.getTagName().equals(name) ? List.of(new Xml(inner)) : new Xml(inner).all(name));
      }
    }
    return found;
  }

  /** The text of the first element of this name; empty if there is none. */
  String text(String name) {
    return all(name).stream().findFirst().map(Xml::text).orElse("");
  }

  String text() {
    return element.getTextContent().strip();
  }

  String attribute(String name) {
    return element.getAttribute(name);
  }

  /** The text of the next element of this name beside this one; empty if there is none. */
  String following(String name) {
    for (Node next = element.getNextSibling(); next != null; next = next.getNextSibling()) {
      if (next.getNodeName().equals(name)) {
        return next.getTextContent().strip();
      }
    }
    return "";
  }

  Xml parent() {
    return new Xml((Element) element.getParentNode());
  }
}
