/** The program behind {@code run-sample}: it starts and stops the sample's servers. Not part of the WAR. */
@NullMarked
package dev.cdilock.launcher;

import org.jspecify.annotations.NullMarked;
