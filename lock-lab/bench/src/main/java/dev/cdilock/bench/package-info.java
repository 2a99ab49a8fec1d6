/** Races cdi-lock against other Redis locks, and measures its annotation and its growth. {@code Main} is the start. */
@NullMarked
package dev.cdilock.bench;

import org.jspecify.annotations.NullMarked;
