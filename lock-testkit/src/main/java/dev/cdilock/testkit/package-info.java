/**
 * Locks in memory, throw-away Redis servers, a proxy that breaks the link to them, and a JUnit 5 extension for tests of
 * locked code.
 *
 * <p>Every server is a real process that listens on 127.0.0.1 only, works in a temporary folder, and ends when it is
 * closed or the JVM exits. A method that waits gives up after a minute with an {@link IllegalStateException}.
 */
@NullMarked
package dev.cdilock.testkit;

import org.jspecify.annotations.NullMarked;
