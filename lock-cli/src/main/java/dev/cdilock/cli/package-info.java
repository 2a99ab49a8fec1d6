/**
 * The command line. It shares the library's settings, connections and scripts, but starts no node: a node writes its
 * name to Redis, and may open a recovery window.
 */
@NullMarked
package dev.cdilock.cli;

import org.jspecify.annotations.NullMarked;
