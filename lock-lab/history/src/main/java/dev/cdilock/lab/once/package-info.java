/** The message run: a broker sends each message several times to three nodes, under faults, and counts the effects. */
@NullMarked
package dev.cdilock.lab.once;

import org.jspecify.annotations.NullMarked;
