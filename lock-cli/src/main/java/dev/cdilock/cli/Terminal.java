package dev.cdilock.cli;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.Charset;

/** The only way in and out. It escapes all that it prints, so no command can pass a control character on. */
final class Terminal {
    private static final String CLEAR_SCREEN = "\033[H\033[J";

    private final OutputStream rawOut;
    private final Writer out;
    private final PrintWriter err;
    private final BufferedReader in;
    private final Escapes escapes;
    private final boolean isInteractive;

    /** Whoever read the output has gone, as {@code head} does. */
    static final class PipeClosed extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** {@code isInteractive} is whether a person types the input and sees the output. */
    Terminal(InputStream in, OutputStream out, OutputStream err, Charset charset, boolean isInteractive) {
        this.in = new BufferedReader(new InputStreamReader(in, charset));
        this.out = new BufferedWriter(new OutputStreamWriter(out, charset));
        this.err = new PrintWriter(err, true, charset);
        this.isInteractive = isInteractive;
        rawOut = out;
        escapes = new Escapes(charset);
    }

    /** It does not use {@code System.out}, which hides that a write has failed. */
    @SuppressWarnings("SystemConsoleNull") // isTerminal covers the versions that always have one
    static Terminal ofProcess() {
        Console console = System.console();
        boolean isInteractive = console != null && isTerminal(console);
        Charset charset = console != null ? console.charset() : Charset.forName(System.getProperty("native.encoding"));
        return new Terminal(System.in, new FileOutputStream(FileDescriptor.out), System.err, charset, isInteractive);
    }

    /** Java 22 to 24 have a console even in a pipe. Earlier ones lack the method, and have a console only on a terminal. */
    private static boolean isTerminal(Console console) {
        try {
            return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }

    boolean isInteractive() {
        return isInteractive;
    }

    Escapes escapes() {
        return escapes;
    }

    void print(String text) {
        write(escapes.harmless(text));
    }

    void println(String text) {
        print(text);
        write(System.lineSeparator());
    }

    void clearScreen() {
        write(CLEAR_SCREEN);
    }

    /** Prints a line that is no part of the result, on standard error. */
    void tell(String text) {
        err.println(escapes.harmless(text));
    }

    /** The end of the input is a no. */
    boolean saysYes(String question) {
        err.print(escapes.harmless(question) + " [y/N] ");
        err.flush();
        try {
            String answer = in.readLine();
            if (answer == null) {
                err.println();
            }
            return answer != null && answer.strip().matches("(?i)y|yes");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void write(String text) {
        try {
            out.write(text);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** A full disk is worth a message, and a closed pipe is not. The error's own words depend on the locale. */
    private RuntimeException failure(IOException error) {
        return isFile()
                ? new UncheckedIOException("The output could not be written: " + error.getMessage(), error)
                : new PipeClosed();
    }

    private boolean isFile() {
        try {
            return rawOut instanceof FileOutputStream file && file.getChannel().position() >= 0;
        } catch (IOException aPipeHasNoPosition) {
            return false;
        }
    }
}
